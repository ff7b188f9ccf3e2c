"""Confirms a failure in a fresh process, and finds a simpler input that fails in the same way."""

from collections.abc import Callable, Sequence
from functools import partial

from visualizer.judge.examiner import Examiner, key_of
from visualizer.judge.model import Failure
from visualizer.solver.shrinking import shrunk
from visualizer.solver.subject import Case

# Effort is counted in cells of a table, never in seconds, so that one seed gives one result.
_EFFORT = 1_000_000
_A_CALL, _A_PROCESS = 1_000, 25_000
_LAST_FEW = 3


def confirmed(examiner: Examiner, failure: Failure, earlier: Sequence[Case]) -> Failure | None:
    """Returns the failure as a fresh process repeats it, alone or after what came before, or else None."""
    again = partial(examiner.afresh, failure.case, failure.expected)
    if alone := again():
        return alone
    if not earlier or not examiner.runner.is_function:
        return None
    for before in [*earlier[: -_LAST_FEW - 1 : -1], max(earlier, key=examiner.spec.work), earlier[0]]:
        if after_one := again([before]):
            return after_one
    return again(earlier)


def simplest(examiner: Examiner, failure: Failure) -> Failure:
    """Shrinks a confirmed failure, and confirms the result."""
    if failure.after is not None:
        return _simplest_pair(examiner, failure, failure.after)
    cost = _A_CALL if examiner.runner.is_function else _A_PROCESS
    with examiner.session() as failure_on:
        in_session = _shrunk(examiner, failure, failure.case, failure_on, cost)
    if in_session is failure:
        return failure
    # Leftover state may have led the way in that one process.
    if (again := examiner.afresh(in_session.case, in_session.expected)) and _alike(again, failure):
        return again
    return _shrunk(examiner, failure, failure.case, examiner.afresh, _A_PROCESS)


def _simplest_pair(examiner: Examiner, failure: Failure, before: Case) -> Failure:
    cost = 2 * _A_PROCESS  # so that each of the two gets half of the effort
    last = _shrunk(examiner, failure, failure.case, partial(examiner.afresh, earlier=[before]), cost)
    if last is not failure and (alone := examiner.afresh(last.case, last.expected)):
        return simplest(examiner, alone)
    return _shrunk(
        examiner, last, before, lambda one, _: examiner.afresh(last.case, last.expected, [one]), cost
    )


def _alike(one: Failure, other: Failure) -> bool:
    return (one.response.kind, one.response.line) == (other.response.kind, other.response.line)


def _shrunk(
    examiner: Examiner,
    failure: Failure,
    start: Case,
    attempt: Callable[[Case, str], Failure | None],
    cost: int,
) -> Failure:
    spec, best, left = examiner.spec, failure, _EFFORT
    seen = {key_of(start)}

    def fails(case: Case) -> bool:
        nonlocal best, left
        if (key := key_of(case)) in seen:
            return False
        seen.add(key)
        left -= spec.work(case)
        if (expected := spec.expected(case)) is None:
            return False
        left -= cost
        examiner.done += (1 - examiner.done) * cost / _EFFORT
        found = attempt(case, expected)
        if found is None or not _alike(found, failure):
            return False
        best = found
        return True

    shrunk(start, spec.stages, fails, lambda: left > 0 and not examiner.has_waited)
    return best
