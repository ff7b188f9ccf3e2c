import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.solver.grid import brute
from visualizer.base.messages import InputError, say
from visualizer.scene.grid.analysis import Analysis
from visualizer.scene.grid.route import route_scene
from visualizer.scene.grid.show import GridShow
from visualizer.solver.grid.solution import Solution
from visualizer.teaching.grid.route import Route


def cost(board, path):
    name = board.problem.name
    if name == "dungeon":
        return brute.need(board, path)
    return {"max-score": -1, "min-path-sum": 1, "unique-paths": 0}[name] * brute.total(board, path)


def begun(name, rows):
    return Route.begun(Solution.of(brute.board(name, rows)).paths)


@given(brute.boards(), st.data())
def test_the_slip_is_the_first_move_that_no_best_path_makes(board, data):
    analysis = Analysis.complete(board, data.draw(st.sampled_from(brute.right_methods(board))))
    route = Route.begun(analysis.solution.paths)
    while not route.ended:
        assert route_scene(GridShow(analysis), route).headline.figure == "?"
        route = route.moved(data.draw(st.sampled_from(route.open_moves)))
    paths = brute.every_path(board)
    assert route.arrived == (route.cells in paths)
    assert say(route.verdict())
    if not paths:
        assert (route.best, route.slip) == (None, None)
        return
    least = min(cost(board, path) for path in paths)
    best = [path for path in paths if cost(board, path) == least]
    lengths = range(1, len(route.cells) + 1)
    shared = max(length for length in lengths if any(path[:length] == route.cells[:length] for path in best))
    assert route.slip == (None if route.cells in best else shared - 1)
    assert route.best in best
    assert route.best[:shared] == route.cells[:shared]
    if (plot := route_scene(GridShow(analysis), route).plot) and route.arrived:
        yours, theirs = (curve.values.tolist() for curve in plot.curves)
        assert len(yours) == len(theirs)
        assert yours[: plot.marked + 1] == theirs[: plot.marked + 1]


def test_a_path_that_survives_is_as_good_as_the_tables_route():
    for corner in (0, 1), (1, 0):
        route = begun("dungeon", [[10, -4], [-3, 0]]).led_to(corner).led_to((1, 1))
        assert say(route.verdict()) == "No route does better."


def test_a_click_goes_on_in_a_line_or_back_along_the_route():
    route = begun("max-score", ["E11", "111", "1XS"])
    assert route.led_to((0, 0)).cells == [(2, 2), (1, 1), (0, 0)]
    assert route.led_to((0, 2)).led_to((1, 2)).cells == [(2, 2), (1, 2)]
    assert route.taken_back().cells == [(2, 2)]
    with pytest.raises(InputError, match="wall"):
        route.led_to((2, 0))
    with pytest.raises(InputError, match="No straight line"):
        route.led_to((0, 1))


def test_both_routes_and_their_plot_set_out_with_one_health():
    show = GridShow(Analysis.complete(brute.board("dungeon", [[0, -9], [-1, 0]])))
    route = Route.begun(show.analysis.solution.paths).led_to((0, 1))
    assert say(route.so_far()) == "Health needed: 10"
    assert say(route_scene(show, route).panels[0].caption).endswith("starting with 10")
    scene = route_scene(show, route.led_to((1, 1)))
    assert all(say(panel.caption).endswith("starting with 2") for panel in scene.panels)
    assert (
        scene.panels[0].trails[0].badges.tolist() == scene.plot.curves[0].values[1:].tolist() == [2, -7, -7]
    )


def test_no_route_is_called_the_best_where_all_are_as_good():
    show = GridShow(Analysis.complete(brute.board("unique-paths", [[0, 0], [0, 1], [0, 0]])))
    walking = Route.begun(show.analysis.solution.paths)
    for route in (walking, walking.led_to((0, 1))):
        scene = route_scene(show, route)
        assert "best" not in say((scene.panels[1].title, *(name for _, name in scene.legend)))
    assert "best" not in say(route.verdict())
