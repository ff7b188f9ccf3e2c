"""Any recursion's calls and their counts, in words."""

from typing import NamedTuple

from visualizer.base.formula import Formula
from visualizer.base.messages import Words, msg
from visualizer.base.numbers import rounded
from visualizer.solver.calls import COUNTLESS, COUNTLESS_DIGITS, MOST_CALLS
from visualizer.teaching.explanation import Explanation

NO_CALL_YET = Explanation(msg("Before the first step"), msg("No call has been made yet."))


class Counts(NamedTuple):
    made: int
    distinct: int
    hits: int


def counts_words(counts: Counts) -> Words:
    return msg(
        "Calls made: {made:,}. Distinct: {distinct:,}. Memo hits: {hits:,}.",
        made=counts.made,
        distinct=counts.distinct,
        hits=counts.hits,
    )


def both_ways(with_memo: int, without: int) -> Words:
    total = (
        rounded(without) if without < COUNTLESS else msg("at least 10^{power}", power=str(COUNTLESS_DIGITS))
    )
    return msg("In all: {on:,} with the memo, {off} without.", on=with_memo, off=total)


def past_the_limit() -> Words:
    return msg("The tree stops at the limit of {limit:,} calls.", limit=MOST_CALLS)


def calling(name: str, caller: str | None, again: bool) -> Explanation:
    why = (
        msg("No other call is open.")
        if caller is None
        else msg("{caller} needs this value, and waits for it.", caller=caller)
    )
    repeated = msg("The same call was made before, but no memo has its value.") if again else ""
    return Explanation(msg("Call {name}", name=name), (why, repeated), Formula.stating(name, "?"))


def returning(name: str, value: str, hit: bool) -> Explanation:
    sentence = (
        msg("A memo hit: this cell was computed before, so the call returns at once.")
        if hit
        else msg("It hands its value back to its caller.")
    )
    return Explanation(msg("Return from {name}", name=name), sentence, Formula.stating(name, value))


def about_call(name: str, value: str) -> Explanation:
    return Explanation(msg("Call {name}", name=name), "", Formula.stating(name, value))
