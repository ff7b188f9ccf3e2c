"""A step of any show as a question: where its new value goes and what it reads, and nothing that tells it."""

from collections.abc import Sequence
from dataclasses import replace

from visualizer.base.formula import Formula, LineRole, result_line
from visualizer.base.messages import msg
from visualizer.scene.model import Askable, Mark, Panel, Role, Scene, Shade
from visualizer.solver.trace import Array, Cell, Kind, Window
from visualizer.teaching.explanation import Explanation
from visualizer.teaching.phrases import HIDDEN

_WRITING = (Kind.BASE, Kind.PULL, Kind.PUSH, Kind.NO_PATH)
_NEXT = msg("What comes next?")
_CALL_IT_OUT = msg("Call it out, then step on to see.")


def held_back(show: Askable, step: int) -> Scene | None:
    """None if the step brings no new value."""
    if not 0 < step <= show.steps:
        return None
    before, after = show.scene(step - 1), show.scene(step)
    if step > show.fill_steps:
        return _which_way(after)
    call = _returning(after)
    if after.kind not in _WRITING and call is None and after.compared is None:
        return None
    written = Role.READER if after.kind is Kind.PUSH else Role.CURRENT
    earlier: Sequence[Panel | None] = before.panels
    if len(earlier) != len(after.panels):
        earlier = [None] * len(after.panels)
    panels = [
        _asking(old, new, written, only_changes=after.compared is not None)
        for old, new in zip(earlier, after.panels, strict=True)
    ]
    question, compared = _question(after, after.explanation, call), None
    if after.compared and len(panels) > 1:
        question, compared = (
            _for_a_method(_question(after, one, None), panel)
            for one, panel in zip((after.explanation, after.compared), panels[-2:], strict=True)
        )
    return Scene(
        panels,
        question,
        HIDDEN,
        focus=after.focus,
        compared=compared,
        main=after.main,
        tree=before.tree and replace(before.tree, selected=call),
    )


def _returning(scene: Scene) -> int | None:
    return up.tail if scene.tree and (up := scene.tree.returning) else None


def _which_way(after: Scene) -> Scene | None:
    """A step of the traceback is a question only if its cell had a choice. The answer is known by now."""
    reads = [sum(mark.role is Role.READ for mark in panel.marks) for panel in after.panels]
    if max(reads, default=0) < 2:
        return None
    panels = [replace(panel, arrows=(), ask=None) for panel in after.panels]
    question = Explanation(msg("Where did this value come from?"), _CALL_IT_OUT)
    return Scene(panels, question, after.headline, focus=after.focus, main=after.main, tree=after.tree)


def _question(scene: Scene, step: Explanation, call: int | None) -> Explanation:
    formula = step.formula
    # Which statement runs tells how its condition came out.
    branches = any(mark.role is Role.TESTED for panel in scene.panels for mark in panel.marks)
    given = msg("Given: {values}", values=step.given) if step.given else ""
    if scene.tree and call is not None and (up := scene.tree.returning):
        formula = Formula.stating(up.call, "?")
    elif formula:
        general = [LineRole.GENERAL] if formula.substitutes and not branches else []
        formula = Formula((*formula.only(LineRole.TARGET, *general).lines, result_line("?")))
    return Explanation(_NEXT, _CALL_IT_OUT, formula, given)


def _for_a_method(question: Explanation, panel: Panel) -> Explanation:
    """Of two that are compared, the shorter may have no cell left to ask about."""
    cells = [mark.cell for mark in panel.marks if mark.role is Role.CURRENT]
    if not any(_text(panel, cell).startswith("?") for cell in cells):
        return Explanation(panel.title)
    return replace(question, title=msg("{method}: {step}", method=panel.title, step=_NEXT))


def _asking(old: Panel | None, new: Panel, written: Role, *, only_changes: bool) -> Panel:
    """The old contents, unless the step turns to another slice."""
    same = old is not None and old.shape == new.shape and (new.is_input or old.caption == new.caption)
    base = old if old and same else new
    cells = [mark.cell for mark in new.marks if mark.role is written and not new.is_input]
    cells = [cell for cell in cells if 0 <= cell[0] < new.shape[0] and 0 <= cell[1] < new.shape[1]]
    if only_changes and same:
        cells = [cell for cell in cells if _text(base, cell) != _text(new, cell)]
    # A path that is thrown away replaces its cell's ring, which would leave only the winner's.
    read = {(*trail.cells[-2].tolist(),) for trail in new.trails if trail.role is Role.DISCARDED}
    read |= {mark.cell for mark in new.marks if mark.role in (Role.READ, Role.TESTED, Role.CHOSEN)}
    marks = [Mark((row, column), Role.READ) for row, column in sorted(read)]
    marks += [mark for mark in new.marks if mark.role in (Role.CURRENT, written)]

    def places(window: Window) -> list[Cell]:
        rows, columns = (range(size)[part] for size, part in zip(new.shape, window, strict=True))
        return [(rows.index(r), columns.index(c)) for r, c in cells if r in rows and c in columns]

    def texts(window: Window) -> list[list[str]]:
        found = [list(line) for line in base.texts(window)]
        for row, column in places(window):
            held = found[row][column].partition("\n")[0] if same else ""
            found[row][column] = f"?\n({held})" if held else "?"
        return found

    def shades(window: Window) -> Array:
        found = base.shades(window).copy()
        for place in places(window):
            found[place] = Shade.EMPTY
        return found

    trails = [trail for trail in base.trails if trail.role is Role.OPEN_CALL]
    plain = replace(base, arrows=(), areas=(), flow=None, ask=None)
    return replace(plain, texts=texts, shades=shades, marks=marks, trails=trails)


def _text(panel: Panel, cell: Cell) -> str:
    return panel.texts((slice(cell[0], cell[0] + 1, 1), slice(cell[1], cell[1] + 1, 1)))[0][0]
