"""Confirms a failure in a fresh process, and finds a simpler input that fails in the same way."""

from collections.abc import Callable, Sequence
from functools import partial

from visualizer.judge.examiner import Examiner
from visualizer.judge.model import Failure, Input
from visualizer.judge.spec import key_of
from visualizer.solver.shrinking import shrunk

# Effort is counted in cells of a table, never in seconds, so that one seed gives one result.
_EFFORT = 1_000_000
_A_CALL, _A_PROCESS = 1_000, 25_000
_HALVINGS = 8  # The effort always pays for so many tries at the size of the first input.
_LAST_FEW = 3
_SHARE_OF_THE_LIMIT, _LEAST_WAIT = 1 / 25, 0.05  # for which a simpler input must run, to be taken for slow
_MOST_BRIEF_WAITS = 20


def confirmed(examiner: Examiner, failure: Failure, earlier: Sequence[Input]) -> Failure | None:
    """Returns the failure as a fresh process repeats it, alone or after what came before, or else None."""
    examiner.confirm_the_answer(failure.case)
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
    if failure.response.kind == "slow":
        return _simplest_slow(examiner, failure)
    if failure.after is not None:
        return _simplest_pair(examiner, failure, failure.after)
    cost = _A_CALL if examiner.runner.is_function else _A_PROCESS
    with examiner.session() as failure_on:
        in_session = _shrunk(examiner, failure, failure.case, failure_on, cost)
    if in_session is failure:
        return failure
    examiner.confirm_the_answer(in_session.case)
    # Leftover state may have led the way in that one process.
    if (again := examiner.afresh(in_session.case, in_session.expected)) and _alike(again, failure):
        return again
    return _shrunk(examiner, failure, failure.case, examiner.afresh, _A_PROCESS)


def _simplest_slow(examiner: Examiner, failure: Failure) -> Failure:
    """Shrinks with a brief limit, and then goes back along the way until an input outlasts the real one."""
    limit = examiner.runner.executable.time_limit
    brief, way = min(limit, max(limit * _SHARE_OF_THE_LIMIT, _LEAST_WAIT)), list[Failure]()
    with examiner.runner.session(examiner.tick, brief) as respond:

        def attempt(case: Input, expected: str) -> Failure | None:
            if (response := respond(case)).kind != "slow":
                return None
            way.append(failure._replace(case=case, expected=expected, response=response))
            return way[-1]

        cost = _A_CALL if examiner.runner.is_function else _A_PROCESS
        _shrunk(examiner, failure, failure.case, attempt, cost, lambda: len(way) < _MOST_BRIEF_WAITS)
    back = 1
    while back <= len(way):
        again = examiner.afresh(way[-back].case, way[-back].expected)
        if again and again.response.kind == "slow":
            return again
        back *= 2
    return failure


def _simplest_pair(examiner: Examiner, failure: Failure, before: Input) -> Failure:
    cost = 2 * _A_PROCESS  # so that each of the two gets half of the effort
    last = _shrunk(examiner, failure, failure.case, partial(examiner.afresh, earlier=[before]), cost)
    if last is not failure and (alone := examiner.afresh(last.case, last.expected)):
        return simplest(examiner, alone)
    return _shrunk(
        examiner, last, before, lambda one, _: examiner.afresh(last.case, last.expected, [one]), cost
    )


def _alike(one: Failure, other: Failure) -> bool:
    """A slow program may be stopped on any line."""
    kind = one.response.kind
    return kind == other.response.kind and (kind == "slow" or one.response.line == other.response.line)


def _shrunk(
    examiner: Examiner,
    failure: Failure,
    start: Input,
    attempt: Callable[[Input, str], Failure | None],
    cost: int,
    can_wait: Callable[[], bool] | None = None,
) -> Failure:
    spec, best, left = examiner.spec, failure, max(_EFFORT, _HALVINGS * examiner.spec.work(start))
    seen = {key_of(start)}

    def fails(case: Input) -> bool:
        nonlocal best, left
        if (key := key_of(case)) in seen:
            return False
        seen.add(key)
        left -= spec.work(case)
        if (expected := examiner.expected(case)) is None:
            return False
        if not expected and failure.response.kind == "answered":  # Nothing could show it to be wrong.
            return False
        left -= cost
        examiner.done += (1 - examiner.done) * cost / _EFFORT
        found = attempt(case, expected)
        if found is None or not _alike(found, failure):
            return False
        best = found
        return True

    can_wait = can_wait or (lambda: not examiner.has_waited)
    shrunk(start, examiner.inputs.stages, fails, lambda: left > 0 and can_wait())
    return best
