from visualizer.base.messages import msg, say


def test_a_run_of_sentences_as_an_argument_is_said_and_not_printed_as_a_tuple():
    assert (
        say(msg("{place}: {cause}", place="Here", cause=(msg("Cancelled."), "Why?")))
        == "Here: Cancelled. Why?"
    )
