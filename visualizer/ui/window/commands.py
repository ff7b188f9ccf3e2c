"""Every command, as a table. The menus and the list of shortcuts are made from it."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from PySide6.QtGui import QAction, QKeySequence

from visualizer.base.messages import LANGUAGES, Message, Words, msg
from visualizer.render.fonts import language_name
from visualizer.ui.parts.keys import PRESENT, Keys
from visualizer.ui.parts.preferences import SYSTEM

_Key = QKeySequence.StandardKey
_Role = QAction.MenuRole


class Command(NamedTuple):
    """Whatever has a handler of this name carries it out. With none, it is greyed out."""

    name: str
    title: Message
    keys: Keys | tuple[str | QKeySequence.StandardKey, ...] = ()
    key_hint: str = ""  # a key that the focused control may need for itself, so it is no shortcut
    role: QAction.MenuRole = _Role.NoRole
    native: str = ""  # Qt's name for it, if it must also work in the Mac's own dialogs
    optional: bool = False  # With no handler it is hidden: it means nothing for this problem.


class Switch(NamedTuple):
    """Turns a preference on and off."""

    name: str
    title: Message
    keys: Keys | tuple[str, ...] = ()


class PreferenceMenu(NamedTuple):
    """Picks a preference's value. Its entries are made when it opens."""

    name: str
    title: Message
    values: Callable[[], Mapping[str, Words]]


class DynamicMenu(NamedTuple):
    """A submenu whose entries are made when it opens."""

    name: str
    title: Message


class Menu(NamedTuple):
    title: Message
    entries: tuple[
        "Command | Switch | PreferenceMenu | DynamicMenu | Menu | None", ...
    ]  # None is a separator


FILE = Menu(
    msg("&File"),
    (
        Command("new", msg("&New"), (_Key.New,)),
        Command("open", msg("&Open…"), (_Key.Open,)),
        DynamicMenu("recent", msg("Open &Recent")),
        DynamicMenu("examples", msg("E&xamples")),
        Command("gallery", msg("&Gallery…"), Keys(("Ctrl+Shift+G",), mac=("Ctrl+Shift+O",))),
        None,
        Command("save", msg("&Save"), (_Key.Save,)),
        Command("save_as", msg("Save &As…"), ("Ctrl+Shift+S",)),
        Command("describe", msg("&Title and Notes…")),
        None,
        Menu(
            msg("Le&cture"),
            (
                Command("open_lecture", msg("Open &Lecture…")),
                Switch("lecture_list", msg("Lecture's Li&st")),
                None,
                Command("present_lecture", msg("&Present from the Start")),
                Command("run_lecture", msg("&Run Its Programs…")),
                None,
                Command("add_document", msg("Add the &Document on Show…")),
                Command("add_files", msg("Add &Files…")),
                Command("keep_order", msg("&Keep This Order…")),
                None,
                Command("export_lecture", msg("&Export Lecture…")),
                Command("close_lecture", msg("&Close Lecture")),
            ),
        ),
        Command("export", msg("&Export…"), ("Ctrl+E",)),
        Command("worksheets", msg("&Worksheets…")),
        None,
        Command("quit", msg("&Quit"), ("Ctrl+Q",), role=_Role.QuitRole),
    ),
)

EDIT = Menu(
    msg("&Edit"),
    (
        Command("undo", msg("&Undo"), (_Key.Undo,)),
        Command("redo", msg("&Redo"), (_Key.Redo, "Ctrl+Shift+Z", "Ctrl+Y")),
        None,
        Command("cut", msg("Cu&t"), (_Key.Cut,), native="Cut"),
        Command("copy", msg("&Copy"), (_Key.Copy,), native="Copy"),
        Menu(
            msg("Copy A&s"),
            (
                Command("copy_literal", msg("Judge's &Literal")),
                Command("copy_judge", msg("Judge &Input")),
                Command("copy_markdown", msg("&Markdown Table")),
            ),
        ),
        Command("copy_picture", msg("Copy P&icture"), ("Ctrl+Shift+C",)),
        Command("paste", msg("&Paste"), (_Key.Paste,), native="Paste"),
        Command("erase", msg("C&lear"), key_hint="Del"),
        Command("select_all", msg("Select &All"), (_Key.SelectAll,), native="Select All"),
        Command("comment", msg("Co&mment or Uncomment"), ("Ctrl+/",), optional=True),
        Command("find", msg("Fi&nd…"), (_Key.Find,), optional=True),
        Command("find_next", msg("Find Ne&xt"), Keys(("F3",), mac=("Ctrl+G",)), optional=True),
        Command(
            "find_previous", msg("Find Pre&vious"), Keys(("Shift+F3",), mac=("Ctrl+Shift+G",)), optional=True
        ),
        None,
        Menu(
            msg("T&ool"),
            (
                Command("select_tool", msg("&Select"), Keys(("Alt+1",), mac=("Ctrl+1",))),
                Command("brush_tool", msg("&Brush"), Keys(("Alt+2",), mac=("Ctrl+2",))),
                Command("wall_tool", msg("&Wall"), Keys(("Alt+3",), mac=("Ctrl+3",))),
                Command("fill_tool", msg("&Fill"), Keys(("Alt+4",), mac=("Ctrl+4",))),
                Command("erase_tool", msg("&Erase"), Keys(("Alt+5",), mac=("Ctrl+5",))),
            ),
        ),
        Menu(
            msg("Ro&ws and Columns"),
            (
                # Desktops keep Ctrl+Alt and the arrows for switching workspaces.
                Command("insert_rows_above", msg("Insert Rows &Above"), ("Ctrl+I",)),
                Command("insert_rows_below", msg("Insert Rows &Below"), ("Ctrl+J",)),
                Command("insert_columns_left", msg("Insert Columns to the &Left"), ("Ctrl+Shift+I",)),
                Command("insert_columns_right", msg("Insert Columns to the &Right"), ("Ctrl+Shift+J",)),
                None,
                Command("delete_rows", msg("&Delete Rows"), ("Ctrl+D",)),
                Command("delete_columns", msg("Delete &Columns"), ("Ctrl+Shift+D",)),
            ),
        ),
        Command("resize", msg("Grid Si&ze…"), Keys(("Ctrl+G",), mac=("Ctrl+Alt+G",))),
        Command("random", msg("Ran&dom Grid…"), ("Ctrl+R",)),
        Command("make_fair", msg("Make It &Fair"), optional=True),
    ),
)

VIEW = Menu(
    msg("&View"),
    (
        Command(
            "next_tab", msg("&Next Problem"), Keys(("Ctrl+Tab", "Ctrl+PgDown"), mac=("Ctrl+}", "Meta+Tab"))
        ),
        Command(
            "previous_tab",
            msg("Pre&vious Problem"),
            Keys(("Ctrl+Shift+Tab", "Ctrl+PgUp"), mac=("Ctrl+{", "Meta+Shift+Tab")),
        ),
        None,
        Command("zoom_in", msg("Zoom &In"), (_Key.ZoomIn, "Ctrl+=")),
        Command("zoom_out", msg("Zoom &Out"), (_Key.ZoomOut,)),
        Command("fit", msg("&Fit"), ("Ctrl+0",)),
        None,
        Switch("hide_answer", msg("&Hide Answer"), ("Ctrl+Shift+H",)),
        Switch("presenting", msg("&Presentation Mode"), PRESENT),
        Switch("hold_back", msg("Hold Values &Back When Presenting")),
        Switch("motion", msg("&Motion")),
        None,
        PreferenceMenu(
            "theme",
            msg("&Theme"),
            lambda: {SYSTEM: msg("Follow the System"), "light": msg("Light"), "dark": msg("Dark")},
        ),
        PreferenceMenu(
            "language",
            msg("&Language"),
            lambda: {SYSTEM: msg("Follow the System"), **{code: language_name(code) for code in LANGUAGES}},
        ),
    ),
)

PLAY = Menu(
    msg("&Play"),
    (
        Command("run", msg("R&un"), ("Ctrl+Return", "Ctrl+Enter"), optional=True),
        Command("check", msg("Chec&k"), ("Ctrl+Shift+Return", "Ctrl+Shift+Enter"), optional=True),
        Command("stop", msg("S&top"), ("Ctrl+.",), optional=True),
        None,
        Command("play", msg("&Play or Pause"), key_hint="Space"),
        Command("forward", msg("Step &Forward"), (".",)),
        Command("back", msg("Step &Back"), (",",)),
        Command("last", msg("&Last Step"), (">",)),
        Command("first", msg("Fi&rst Step"), ("<",)),
        Switch("skip_unchanged", msg("&Skip Steps That Change Nothing"), ("Ctrl+Shift+F",)),
        Menu(
            msg("Stops on the Ti&meline"),
            (
                Command("mark_stop", msg("&Mark or Remove a Stop"), ("Ctrl+B",)),
                Command("next_stop", msg("&Next Stop"), Keys(("F9",), mac=("Ctrl+Alt+.",))),
                Command("previous_stop", msg("&Previous Stop"), Keys(("Shift+F9",), mac=("Ctrl+Alt+,",))),
                Command("clear_stops", msg("&Remove All Stops")),
            ),
        ),
        None,
        Command("next_change", msg("Ne&xt Change"), ("]",), optional=True),
        Command("previous_change", msg("Previ&ous Change"), ("[",), optional=True),
        Command("go_to_cell", msg("&Go to Cell…"), ("Ctrl+Shift+L",), optional=True),
        Command(
            "next_on_line", msg("Next T&ime on This Line"), Keys(("F4",), mac=("Ctrl+'",)), optional=True
        ),
        Command("next_warning", msg("Next W&arning"), Keys(("F8",), mac=("Ctrl+;",)), optional=True),
        None,
        Command("ripple", msg("Play the &Change"), optional=True),
        Command("next_path", msg("&Next Path"), ("Ctrl+]",)),
        Command("previous_path", msg("Pre&vious Path"), ("Ctrl+[",)),
        Command("walk", msg("&Walk It")),
    ),
)

LEARN = Menu(
    msg("&Learn"),
    (
        Command("lesson", msg("Guided &Lesson"), ("Ctrl+L",)),
        Command("practise", msg("&Practise"), ("Ctrl+Shift+P",)),
        Command("try_route", msg("Try a &Route"), ("Ctrl+T",)),
        Command("check_table", msg("&Compare a Printout"), ("Ctrl+K",)),
        Command("your_code", msg("Check &Your Own Code"), ("Ctrl+Shift+K",)),
        DynamicMenu("why_not", msg("&Why Not…?")),
    ),
)

HELP = Menu(
    msg("&Help"),
    (
        Command("manual", msg("&Manual"), Keys(("F1",), mac=("Ctrl+Alt+/", "F1"))),
        Command("shortcuts", msg("&Keyboard Shortcuts")),
        None,
        Command("add_shortcut", msg("Add to the &Desktop's Menu"), optional=True),
        Command("remove_shortcut", msg("&Remove from the Desktop's Menu"), optional=True),
        None,
        Command("about", msg("&About DP Visualizer"), role=_Role.AboutRole),
    ),
)

MENUS = (FILE, EDIT, VIEW, PLAY, LEARN, HELP)
