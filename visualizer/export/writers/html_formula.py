"""A formula in the player: its runs as elements, which a step's motion finds by name."""

from functools import lru_cache
from html import escape

from PySide6.QtCore import Qt

from visualizer.base.formula import Runs
from visualizer.render.chips import chip_fill
from visualizer.render.look import Look
from visualizer.render.shapes import pen_of
from visualizer.scene.model import AtRun, Chip
from visualizer.scene.motion import Motion
from visualizer.teaching.explanation import Explanation


def formula_id(*place: int) -> str:
    """Of a row, from its side and its number, or of a run within that."""
    return "f" + "-".join(map(str, place))


@lru_cache(1024)
def chip_style(chip: Chip, look: Look) -> str:
    """The colour and the ring of the cell that a number came from."""
    line = "solid" if pen_of(look, chip.role, 1).style() is Qt.PenStyle.SolidLine else "dashed"
    return f"--fill:{chip_fill(chip, look.theme)};--ring:{line} {look.theme.colour_of(chip.role)}"


def formula_markup(explanation: Explanation, look: Look, motion: Motion, side: int | None) -> str:
    """`side` is the explanation's place in the motion, if it has one."""
    rows = ""
    for row, part in enumerate(part for part in explanation.parts(look.language) if part.style.is_formula):
        name = f' id="{formula_id(side, row)}"' if side is not None and (side, row) in motion.rows else ""
        rows += f'<p class="{part.style.name.lower()}"{name}>{_row(part.runs, look, motion, side, row)}</p>'
    return f'<div class="formula">{rows}</div>' if rows else ""


def _row(runs: Runs, look: Look, motion: Motion, side: int | None, row: int) -> str:
    """Each stretch between two breaks is a box of its own, so a line ends nowhere else."""
    stretches = [""]
    for index, run in enumerate(runs):
        text = escape(run.text.removeprefix(" ") if run.breaks else run.text)
        if run.breaks:
            stretches.append("")
        stretches[-1] += text if side is None else _run(text, AtRun(side, row, index), look, motion)
    return " ".join(f"<span>{stretch}</span>" for stretch in stretches)


def _run(markup: str, at: AtRun, look: Look, motion: Motion) -> str:
    chip, opacity = motion.chips.get(at), motion.opacity(at, 1)
    if not (chip or at in motion.fades or any(at in (one.tail, one.head) for one in motion.flights)):
        return markup
    styles = [*([chip_style(chip, look)] if chip else []), *([f"opacity:{opacity:g}"] * (opacity < 1))]
    attributes = ' class="chip"' * bool(chip) + f' style="{";".join(styles)}"' * bool(styles)
    return f'<span id="{formula_id(*at)}"{attributes}>{markup}</span>'
