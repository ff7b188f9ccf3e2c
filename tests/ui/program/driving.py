"""Uses the Your Code tab."""

import psutil
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.ui.driving import LEFT, Driver

STAIRS = """\
def climb(n):
    ways = [1] * (n + 1)
    for i in range(2, n + 1):
        ways[i] = ways[i - 1] + ways[i - 2]
    return ways[n]
"""


def writing_to(path):
    return f"def touch():\n    open({str(path)!r}, 'w').close()\n    return 1\n"


def is_alive(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


class Coder(Driver):
    @property
    def editor(self):
        return self.page.pane.code

    @property
    def source(self):
        assert self.editor.toPlainText() == self.document.case.source.replace("\xa0", " ")
        return self.document.case.source

    @property
    def findings(self):
        found = self.page.pane.findings
        return [found.item(row).text() for row in range(found.count())] if found.isVisible() else []

    @property
    def table(self):
        return self.cells(self.scene.main_place)

    @property
    def marked_lines(self):
        return {mark.cursor.blockNumber() + 1 for mark in self.editor.extraSelections()}

    @property
    def verdict(self):
        return self.texts(self.page.checking.card)

    @property
    def plan(self):
        return self.page.checking.line.text.text()

    @property
    def cases(self):
        return [tuple(case) for case in self.document.case.cases]

    def lower_tab(self, title):
        tabs = self.page.pane.tabs
        (index,) = [index for index in range(tabs.count()) if tabs.tabText(index).startswith(title)]
        QTest.mouseClick(tabs.tabBar(), LEFT, pos=tabs.tabBar().tabRect(index).center())
        return self.idle().page.pane.tabs.currentWidget()

    def choose_case(self, number):
        strip = self.page.pane.cases.strip
        QTest.mouseClick(strip, LEFT, pos=strip.tabRect(number - 1).center())
        self.idle()

    def name_the_problem(self, *titles):
        self.click("Problem")
        self.menu(*titles, within=self.page.checking.line.menu)

    def check(self, source, problem=None):
        self.replace(self.editor, source)
        if problem:
            self.name_the_problem(problem)
        self.click("Check")

    def open(self, path):
        self.menu("File", "Open…")
        self.name_file(path)

    def replace(self, box, text):
        box.setFocus()
        self.press("Ctrl+A")
        self.paste(text) if text else self.press("Del")

    def write(self, source, given=""):
        self.replace(self.page.pane.input, given)
        self.replace(self.editor, source)

    def run(self, source, given=""):
        self.write(source, given)
        self.press("Ctrl+Return")

    def start_for_ever(self, folder):
        """Returns the process's id, once it has made three writes."""
        note = folder / "pid"
        self.write(
            "import os\ndp = [1] * 4\nfor i in range(1, 4):\n    dp[i] = dp[i - 1] * 2\n"
            f"with open({str(note)!r}, 'w') as file:\n    print(os.getpid(), file=file)\n"
            "while True:\n    pass\n"
        )
        QTest.keyClick(self.editor, Qt.Key.Key_Return, Qt.KeyboardModifier.ControlModifier)
        self.until(lambda: note.exists() and note.read_text().endswith("\n"))
        return int(note.read_text())

    def click_row(self, view, row):
        QTest.mouseClick(view.viewport(), LEFT, pos=view.visualRect(view.model().index(row, 0)).center())
        self.idle()
