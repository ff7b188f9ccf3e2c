"""What an export leaves out of a scene."""

from dataclasses import replace

from visualizer.scene.model import Scene
from visualizer.teaching.explanation import Explanation


def tables_alone(scene: Scene, titled: bool) -> Scene:
    """Without the input and the working. With `titled`, the step keeps its name."""
    kept = [place for place, panel in enumerate(scene.panels) if not panel.is_input]
    if not kept and not scene.tree:
        kept = list(range(len(scene.panels)))
    links = [
        link._replace(
            tail=(kept.index(link.tail[0]), *link.tail[1:]), head=(kept.index(link.head[0]), *link.head[1:])
        )
        for link in scene.links
        if link.tail[0] in kept and link.head[0] in kept
    ]
    return replace(
        scene,
        panels=[scene.panels[place] for place in kept],
        links=links,
        main=kept.index(scene.main_place) if scene.main_place in kept else 0,
        explanation=Explanation(scene.explanation.title if titled else ""),
        compared=None,
        plot=None,
        summary="",
        path="",
    )
