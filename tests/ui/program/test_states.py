from visualizer.ui.player.scene_view import SceneView

STATES = """\
from functools import cache
def walks(n):
    @cache
    def go(i, a, b, c, d, e):
        return 1 if i == n else go(i + 1, a + 1, b, d, c, e) + go(i + 1, a, b + 2, c + 1, d, 1 - e)
    return go(0, 0, 0, 0, 0, 0)
"""


def test_following_a_large_table_of_states_keeps_a_whole_row_in_sight(coder):
    coder.run(STATES, "n = 8")
    scene_view = next(one for one in coder.page.findChildren(SceneView) if one.isVisible())
    for _ in range(14):
        coder.type(".")
        viewport, (row, column) = scene_view.main_view.viewport, scene_view.scene.focus
        assert scene_view.camera.size and scene_view.scene.panels[-1].columns.label(column - 6) == "i"
        assert viewport.area.contains(viewport.rect((row, column - 6), 1, 7))
