"""The classic faults, as the window shows them."""

from tests.judge.test_memo_keys import ASKS, PRICES, trades
from visualizer.base.messages import say


def test_a_short_key_leads_to_its_hit_and_the_memo_goes_off_and_on(coder):
    source = trades("day", ASKS[0]).source
    coder.run(source, PRICES)
    coder.click_row(coder.page.pane.findings, 0)
    explanation = coder.idle().scene.explanation
    assert "go(3, True)" in say(explanation.title) and "leaves out holding" in say(explanation.sentence)
    for memo, calls in (("Off", 31), ("On", 9)):
        coder.choose(coder.page.view.recursion.memo, memo)
        show = coder.page.view.show_now
        assert len(getattr(show, "calls", show.table.calls).opened) == calls
