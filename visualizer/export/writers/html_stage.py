"""A run as parts of a page. A frame gives each part's markup, in which every word is escaped."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, cached_property, partial
from html import escape
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from visualizer.base.messages import Words, msg
from visualizer.export.content import Run
from visualizer.export.job import Job
from visualizer.export.pages import MOST_NUMBERED_IN_MOTION
from visualizer.export.writers.html_cells import Answers, CellChange, CellFrames, has_cells
from visualizer.export.writers.html_figures import Figure, PanelFigure, panel_name, swatch
from visualizer.export.writers.html_formula import formula_markup
from visualizer.export.writers.html_heat import HeatChange
from visualizer.export.writers.html_motion import Change, beats, panel_changes
from visualizer.render.legend import LegendKey
from visualizer.render.look import Look
from visualizer.render.plot import paint_plot
from visualizer.render.sheet.panels import is_numbered
from visualizer.render.sheet.tree import TreeBlock
from visualizer.render.spots import Spots
from visualizer.render.theme import THEMES
from visualizer.scene.model import RAMP_LENGTH, Arrow, CallTree, Mark, Panel, Plot, Role, Scene, Shade
from visualizer.scene.motion import Motion, motion_of, without_beats
from visualizer.solver.trace import Kind
from visualizer.teaching.explanation import Explanation

Parts = dict[str, list[str]]  # by the id of the element that holds them

_SAMPLES_AT_ONCE, _PLOT, _NARROWEST_TREE = 64, (340, 200), 200
_RAMPS = {
    Shade.VALUE: msg("more colour: a larger value"),
    Shade.GAIN: msg("more colour: further above 0"),
    Shade.LOSS: msg("more colour: further below 0"),
}


class Frame(NamedTuple):
    step: int
    parts: Parts
    heat: dict[str, HeatChange]  # how its heat maps differ from those before
    changes: dict[str, list[Change]]  # how each figure gets to its picture
    beats: dict[str, object]
    cells: dict[str, list[CellChange]]


class HtmlStage:
    def __init__(self, job: Job, run: Run) -> None:
        self._job, self._run, most = job, run, MOST_NUMBERED_IN_MOTION
        self.look = look = Look(THEMES[job.options.theme], job.options.language)
        self.steps, finished = job.frames(), run.overview(run.steps)
        self._numbered = not finished.panels or is_numbered(finished.panels[finished.main_place], most)
        self._finished = finished = run.scene(run.steps) if self._numbered else finished
        self._panels = [
            PanelFigure(
                panel_name(place),
                panel,
                [one for one in finished.panels if one.shape == panel.shape],
                look,
                most,
            )
            for place, panel in enumerate(finished.panels)
        ]
        self._spots = Spots(look, dict(enumerate((QPointF(), one.viewport) for one in self._panels)))
        self._figures: list[Figure] = [*self._panels]
        if finished.tree:
            self._tree = TreeBlock(finished.tree, look, most)
            self._figures.append(Figure("tree", max(self._tree.width, _NARROWEST_TREE), self._tree.height))
        self._compared = bool(run.overview(0).compared)
        self._swatch = cache(partial(swatch, look=look))
        answers = Answers(partial(self._explained, motion=without_beats(finished, look.language), side=None))
        self._answering = [_answering(panel, finished) for panel in finished.panels]
        self._cells = {
            place: CellFrames(answers if self._answering[place] == place else None)
            for place, (panel, figure) in enumerate(zip(finished.panels, self._panels, strict=True))
            if has_cells(panel) and (figure.heat or self._answering[place] == place)
        }
        self._written_in = {finished.main_place}

    def grids(self) -> dict[str, object]:
        """For resources/player/cells.js."""
        return {
            figure.name: figure.geometry()
            | {"numbered": has_cells(panel), "asks": panel_name(asked) if has_cells(panel) else None}
            for figure, panel, asked in zip(self._panels, self._finished.panels, self._answering, strict=True)
            if not panel.diagram
        }

    @property
    def _is_sampled(self) -> bool:
        return self.steps[-1] == self._run.steps > len(self.steps) > 1000

    def frames(self) -> Iterator[Frame]:
        scene_at = self._run.scene if self._numbered else self._run.overview
        # A built-in table's colours never change back, but a program's can, between two frames that agree.
        count = _SAMPLES_AT_ONCE if self._job.request.recording is None and self._is_sampled else 1
        before: dict[int, Scene] = {}
        for start in range(0, len(self.steps), count):
            self._job.progress(start / len(self.steps))
            steps = self.steps[start : start + count]
            scenes = [self._with_memo_hit(scene_at(step)) for step in steps]
            changes = {
                f"{figure.name}-heat": figure.heat.changes([scene.panels[place] for scene in scenes])
                for place, figure in enumerate(self._panels)
                if figure.heat
            }
            for index, (step, scene) in enumerate(zip(steps, scenes, strict=True)):
                heat = {name: each[index] for name, each in changes.items() if each[index][0]}
                yield self._frame(step, before.get(step - 1), scene, heat)
                before = {step: scene}

    def _frame(self, step: int, before: Scene | None, scene: Scene, heat: dict[str, HeatChange]) -> Frame:
        """A frame that skips steps stands still. So does a heat map, with no numbers, but for its tokens."""
        language, walks = self.look.language, any(panel.tokens for panel in scene.panels)
        has_beats = before is not None and self._numbered
        motion = motion_of(before, scene, language) if has_beats else without_beats(scene, language)
        parts = self._parts(motion, step)
        cells = {panel_name(place): one.changes(scene.panels[place]) for place, one in self._cells.items()}
        cells = {name: some for name, some in cells.items() if some}
        for place, panel in enumerate(scene.panels):
            if any(mark.role is Role.READER for mark in panel.marks):
                self._written_in.add(place)
        if not (has_beats or (before and walks)):
            return Frame(step, parts, heat, {}, {}, cells)
        changes = {
            figure.name: panel_changes(figure, place, motion, len(self.steps))
            for place, figure in enumerate(self._panels)
            if not figure.heat or scene.panels[place].tokens
        }
        if scene.tree:
            changes["tree"] = [Change(0, motion.lit, None)]
        return Frame(step, parts, heat, changes, beats(motion, self._spots), cells)

    def markup(self, parts: Parts, source: str) -> str:
        """The page's body, filled with the last frame for a reader without scripts."""

        def held(name: str, attributes: str = "") -> str:
            return f'<div id="{name}" {attributes}>{"".join(parts[name])}</div>' if name in parts else ""

        figures, leasts = "", [figure.least_scale(parts[figure.name]) for figure in self._figures]
        for place, figure in enumerate(self._figures):
            name, width = figure.name, figure.size.width()
            alike = zip(leasts, self._figures, strict=True)  # Twin tables shrink together.
            least = max(scale for scale, other in alike if other.size == figure.size)
            group = [f'<g id="{name}">', *parts[name], "</g>"]
            drawing = figure.svg(group, f'role="img" aria-labelledby="{name}-caption"') + figure.rulers()
            flags = " data-main" * (place == self._finished.main_place)
            flags += " data-needed" * (place in self._written_in) + " data-heat" * bool(figure.heat)
            figures += (
                f'<figure style="--width:{width};--height:{figure.size.height()};--least:{least:.3f}"{flags}>'
                f'<figcaption>{held(f"{name}-caption")}</figcaption><div class="frame">'
                f'<div class="view"><div class="picture">{figure.backdrop()}{drawing}</div></div></div>'
                + held(f"{name}-words", 'class="words"')
                + "</figure>"
            )
        words = held("answer") + held("words", 'class="words" aria-live="polite"') + source
        words += f'<div class="notes">{held("legend")}{held("plot")}{held("captions")}</div>'
        kind = "compared" if self._compared else "single"
        return (
            f'<div class="stage {kind}"><div class="panels">{figures}</div><aside>{words}</aside>'
            '<div class="spare"></div></div>'
        )

    def _parts(self, motion: Motion, step: int) -> Parts:
        scene = motion.scene
        parts: Parts = {}
        for figure, panel in zip(self._panels, scene.panels, strict=True):
            parts[figure.name] = figure.elements(panel)
            title = self._tagged("h2", panel.title, "wrong" * panel.wrong)
            parts[f"{figure.name}-caption"] = [title + self._tagged("p", panel.caption, "muted")]
        for number, link in enumerate(scene.links):
            towards = f'data-to="link{number}" data-colour="{self.look.theme.colour_of(link.role)}"'
            for end, attributes in ((link.tail, towards), (link.head, f'id="link{number}"')):
                figure = self._panels[end[0]]
                parts[figure.name] = [*parts[figure.name], figure.anchor(end[1:], attributes)]
        if scene.tree:
            parts["tree"] = self._figures[-1].drawn(partial(self._paint_tree, scene.tree))
            parts["tree-caption"] = [
                self._tagged("h2", scene.tree.title) + self._tagged("p", scene.tree.words, "muted")
            ]
        # A small screen has the captions after the explanation, to leave the pictures room.
        parts["captions"] = [
            one for figure in self._figures for one in parts[f"{figure.name}-caption"] if "<p" in one
        ]
        parts["words"] = [self._tagged("p", scene.summary, "summary")]
        if self._compared:
            both = scene.endings or (scene.explanation, scene.compared or Explanation(""))
            for side, (figure, explanation) in enumerate(zip(self._panels[-2:], both, strict=True)):
                parts[f"{figure.name}-words"] = [
                    self._explained(explanation, motion, None if scene.endings else side)
                ]
        if scene.endings or not self._compared:
            parts["words"].insert(0, self._explained(scene.explanation, motion, 0))
        parts["answer"] = self._answer(scene) if step == self._run.steps else []
        parts["plot"] = [self._plot(scene.plot)] if scene.plot and step == self._run.steps else []
        parts["legend"] = [
            f"<span>{self._swatch(key)}{self._text(words)}</span>" for key, words in self._legend(scene)
        ]
        return parts

    def _legend(self, scene: Scene) -> list[tuple[LegendKey, Words]]:
        """What the tree and the panels draw alike is listed once."""
        entries: list[tuple[LegendKey, Words]] = [*scene.legend] if scene.panels else []
        if scene.tree:
            entries = [*scene.tree.legend(), *(one for one in entries if one[0] is not Role.CURRENT)]
        keys = {key for key, _ in entries}
        return [*entries, *((ramp, _RAMPS[ramp]) for ramp in self._ramps if ramp not in keys)]

    @cached_property
    def _ramps(self) -> list[Shade]:
        """Those of the heat maps, which have only their colours until they are zoomed."""
        seen = {
            shade - shade % RAMP_LENGTH
            for figure, panel in zip(self._panels, self._finished.panels, strict=True)
            if figure.heat
            for shade in np.unique(panel.shades(figure.viewport.window())).tolist()
        }
        return [ramp for ramp in _RAMPS if ramp in seen]

    def _paint_tree(self, tree: CallTree, painter: QPainter) -> None:
        self._spots.tree = QPointF(), self._tree.paint(painter, tree, 0, 0, self._figures[-1].size.width())

    def _with_memo_hit(self, scene: Scene) -> Scene:
        """A hit writes nothing, so it is drawn as the stored value going to its caller."""
        if scene.kind is not Kind.MEMO_HIT or scene.focus is None or not scene.panels:
            return scene
        panels, cell = [*scene.panels], scene.focus
        table, arrows = panels[scene.main_place], []
        if table.is_input:
            return scene
        if scene.calls is not None:
            callers = [
                (row, column) for row, column in scene.calls.cells[-2:].tolist() if (row, column) != cell
            ]
            arrows = [Arrow(cell, caller, Role.READ, 1) for caller in callers[-1:]]
        panels[scene.main_place] = replace(
            table,
            marks=[*table.marks, Mark(cell, Role.READ)],
            arrows=[*table.arrows, *arrows],
            tags=[*(tag for tag in table.tags if tag[0] != cell), (cell, msg("memo hit"))],
        )
        legend = [entry for entry in scene.legend if entry[0] is not Role.READ]
        if not scene.tree:  # whose own legend has it
            legend.insert(0, (Role.READ, msg("memo hit")))
        return replace(scene, panels=panels, legend=legend)

    def _explained(self, explanation: Explanation, motion: Motion, side: int | None) -> str:
        formula = formula_markup(explanation, self.look, motion, side)
        return self._tagged("h2", explanation.title) + formula + self._tagged("p", explanation.sentence)

    def _answer(self, scene: Scene) -> list[str]:
        headline = scene.headline
        title = msg("Wrong method's answer") if headline.wrong else msg("Answer")
        return [
            self._tagged("h2", title, "wrong" * headline.wrong),
            self._tagged("p", headline.figure, "figure"),
            self._tagged("p", headline.meaning, "muted"),
            self._tagged("p", scene.path),
        ]

    def _plot(self, plot: Plot) -> str:
        figure = Figure("plot", *_PLOT)
        box = QRectF(QPointF(), figure.size)
        elements = figure.drawn(lambda painter: paint_plot(painter, plot, box, self.look))
        return figure.svg(elements, f'role="img" aria-label="{self._text(plot.title)}"')

    def _text(self, words: Words) -> str:
        return escape(self._job.say(words))

    def _tagged(self, tag: str, words: Words, kind: str = "") -> str:
        text, opening = self._text(words).strip(), f'{tag} class="{kind}"' if kind else tag
        return f"<{opening}>{text}</{tag}>" if text else ""


def _answering(panel: Panel, scene: Scene) -> int:
    """The place of the panel that explains this one's cells. An input grid's are explained by its table."""
    panels = scene.panels
    own = next(place for place, one in enumerate(panels) if one is panel)
    tables = (place for place, one in enumerate(panels) if one.ask is panel.ask and not one.is_input)
    return next(tables, own) if panel.is_input and panel.ask else own
