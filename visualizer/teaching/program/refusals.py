"""Why nothing happened to a cell, in words."""

from collections.abc import Sequence
from itertools import groupby

from visualizer.base.clipping import clipped, listed_variables
from visualizer.base.formula import printed
from visualizer.base.messages import Words, counted, msg
from visualizer.teaching.phrases import lines
from visualizer.teaching.program.source import SourceLines
from visualizer.tracing.model import Place, Refusal, Table, Unreached, Write

_MOST_TOLD = 3


def _when(told: Words, variables: Sequence[tuple[str, str]]) -> Words:
    if not variables:
        return told
    return msg("With {variables}: {told}", variables=listed_variables(variables), told=told)


def why_not(table: Table, place: Place, writes: int, source: SourceLines) -> Words:
    """The tests that have turned a cell away by so many writes and, if it has none, loops that missed it."""
    every = table.refusals(place, None)
    so_far = table.refusals(place, writes) if writes < len(table) else every
    to_come = len(every) - len(so_far)
    later = counted(
        "{count:,} test that bears on it is to come.", "{count:,} tests that bear on it are to come.", to_come
    )
    missed = () if len(table.history(place)) else table.unreached(place)[:_MOST_TOLD]
    return lines(_turned_away(so_far, source), later if to_come else "", *map(_never_reached, missed))


def _turned_away(refusals: Sequence[Refusal], source: SourceLines) -> Words:
    """The latest few, each under its line."""
    if not (count := len(refusals)):
        return ""
    latest = [refusals[at] for at in range(max(0, count - _MOST_TOLD), count)]
    if any(one.skips_a_loop for one in latest):
        heading = counted(
            "A test skipped code that could have written it:",
            "Tests skipped code that could have written it {count:,} times:",
            count,
        )
    else:
        heading = counted("A test turned it away:", "Tests turned it away {count:,} times:", count)
    told: list[Words] = [heading, "…" * (count > len(latest))]
    for line, tests in groupby(latest, lambda one: one.line):
        told += [source.quoted(line), *(_when(_outcome(one), one.variables) for one in tests)]
    return lines(*told)


def _outcome(refusal: Refusal) -> Words:
    if refusal.working in ("", refusal.outcome):
        return msg("the test is {outcome}", outcome=refusal.outcome)
    return msg("{test} is {outcome}", test=clipped(refusal.working), outcome=refusal.outcome)


def not_improved(count: int, latest: Write) -> Words:
    """Of the writes that left a cell as it was."""
    left = counted(
        "{count:,} later write left it unchanged.", "{count:,} later writes left it unchanged.", count
    )
    working = " = ".join(printed(line.expression, named=False) for line in latest.working.lines[2:])
    if not working:
        return left
    last = msg("The latest is on line {line}.", line=latest.line)
    return lines((left, last), _when(clipped(working), latest.variables))


def _never_reached(loop: Unreached) -> Words:
    if loop.span is None:
        told = msg("The loop on line {line} makes no turn.", line=loop.line)
    else:
        told = msg(
            "The loop on line {line} never has {counter} = {needed}: it spans {least} to {most}.",
            line=loop.line,
            counter=loop.counter,
            needed=str(loop.needed),
            least=str(loop.span[0]),
            most=str(loop.span[1]),
        )
    return _when(told, loop.given)
