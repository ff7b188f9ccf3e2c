"""A step's words, as large as their room allows."""

from html import escape

from PySide6.QtGui import QPainter, QPaintEvent, QTextDocument
from PySide6.QtWidgets import QWidget

from visualizer.base.messages import Words, msg
from visualizer.scene.model import Scene
from visualizer.teaching.explanation import Explanation
from visualizer.ui.parts.guard import guarded
from visualizer.ui.player.explanation_view import formula_html
from visualizer.ui.theme.appearance import look, tr, words

_SIZES = (21, 19, 17, 16, 15, 14, 13, 12, 10, 8)


@guarded
class Working(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.document = QTextDocument(self)
        self.document.setDocumentMargin(2)

    def explain(
        self, scene: Scene, remark: Words, problem: Words, asked_with: Words, *, with_answer: bool
    ) -> None:
        """The formula and its words side by side, or else the two methods of a comparison."""
        first, second, headline = scene.explanation, scene.compared, scene.headline
        columns = [_formula(first), _title(first) + _paragraph(first.sentence)]
        if second:
            columns = [_title(one) + (_formula(one) or _paragraph(one.sentence)) for one in (first, second)]
        elif problem:
            columns = [_title(Explanation(msg("The problem"))) + _paragraph(problem), columns[1] + columns[0]]
        top = _paragraph(remark, f"color:{look().theme.muted}")
        if with_answer:
            name = tr("Wrong method's answer") if headline.wrong else tr("Answer")
            said = msg(
                "{name}: {figure} {meaning}", name=name, figure=headline.figure, meaning=headline.meaning
            )
            top += _paragraph(said, f"color:{look().theme.accent};font-weight:bold")
        if problem and second:
            top += _paragraph(problem)
        if asked_with:
            columns[0] += _paragraph(asked_with)
        shares = (50, 50) if second or problem else (57, 43) if columns[0] else (0, 100)
        cells = "".join(
            f'<td width="{share}%" style="padding-right:12px">{text}</td>'
            for share, text in zip(shares, columns, strict=True)
            if text
        )
        style = f"color:{look().theme.text}"
        body = f'<table width="100%" style="{style}"><tr>{cells}</table>'
        if self.width() < 2 * self.height():  # Beside the code, there is room for only one column.
            body = "".join(f'<div style="{style}">{text}</div>' for text in columns)
        self.document.setHtml(top + body)
        self.setAccessibleName(self.document.toPlainText())
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        self.document.setTextWidth(self.width())
        for size in _SIZES:
            self.document.setDefaultFont(look().font(size))
            needed = self.document.size()
            if needed.height() <= self.height() and needed.width() <= self.width():
                break
        with QPainter(self) as painter:
            self.document.drawContents(painter)


def _paragraph(what: Words, style: str = "") -> str:
    text = escape(words(what)).replace("\n", "<br>")
    return text and f'<div style="{style}">{text}</div>'


def _title(explanation: Explanation) -> str:
    return _paragraph(explanation.title, "font-weight:bold")


def _formula(explanation: Explanation) -> str:
    text = formula_html(explanation)
    return text and f"<div style=\"font-family:'{look().families(monospace=True)[0]}'\">{text}</div>"
