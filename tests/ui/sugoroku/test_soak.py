import random

from PySide6.QtTest import QTest

from visualizer.solver.sugoroku import answer
from visualizer.solver.sugoroku.game import Game
from visualizer.teaching.sugoroku.words import percentage
from visualizer.ui.sugoroku.page import VIEWS


def test_after_a_flurry_of_actions_everything_shows_the_present_game(racer):
    dice, page, preferences = random.Random(4), racer.page, racer.window.preferences

    def edit():
        n = dice.choice([2, 3, 9, 40, 150, 1001])
        racer.document.edit(
            Game(n, dice.randrange(1, n), dice.randrange(1, n), *dice.choices([1, 2, 6, 100], k=2))
        )

    def pick(chooser):
        chooser.setCurrentIndex(dice.randrange(chooser.count()))
        chooser.activated.emit(chooser.currentIndex())

    actions = [
        edit,
        edit,
        racer.document.history.undo,
        page.make_fair,
        page.player.toggle,
        page.simulation.run_button.click,
        page.simulation.watched.watch_button.click,
        lambda: page.player.seek(dice.randrange(page.player.steps + 1)),
        lambda: page.document.play(view=dice.choice(list(VIEWS))),
        lambda: page.table.presenter.ask(dice.randrange(2), (1, 0)),
        lambda: pick(page.table.method),
        lambda: pick(page.table.values),
        lambda: setattr(preferences, "hide_answer", dice.random() < 0.3),
    ]
    for _ in range(400):
        dice.choice(actions)()
        QTest.qWait(dice.choice([0, 0, 1, 8]))
    preferences.hide_answer = False
    page.document.play(view="loser")
    game = racer.idle().document.case
    assert racer.answer[::2] == (percentage(answer.rounds(game).probability), str(answer.residue(game)))
    assert page.charts.bars.picture.chart.count == game.n - 1
    assert (page.table.table.game == game) if game.n <= 1000 else not page.table.ready
