"""A learner's work in an activity, as a run of one scene."""

from collections.abc import Iterator

from visualizer.base.numbers import MINUS
from visualizer.export.content import About, Block, Run
from visualizer.export.request import Work
from visualizer.solver.trace import EVERYTHING


def work_run(work: Work) -> Run:
    scene = work.scene

    def blocks(step: int) -> Iterator[Block]:
        for panel in scene.panels:
            rows = ([_plain(text) for text in row] for row in panel.texts(EVERYTHING))
            yield Block(panel.title, (), panel.shape[0], rows)

    about = About(work.introduction, [work.activity], lambda progress: [])
    return Run(about, 0, lambda step: scene, lambda step: scene, blocks)


def _plain(text: str) -> str:
    return text.replace("\n", " ").replace(MINUS, "-").removeprefix("+")
