"""Every number in a lesson is an argument of its message, and is held to the solver here."""

import re
from fractions import Fraction

import pytest

from tests.solver.grid import brute
from visualizer.scene.sugoroku.show import StateShow
from visualizer.solver.grid.solution import Solution
from visualizer.solver.sugoroku.answer import rounds
from visualizer.solver.sugoroku.game import PRIME
from visualizer.solver.trace import Kind
from visualizer.teaching.syllabus import LESSONS, WHY_NOT_LESSONS


def at(page):
    """The working of the cell that the page's step is about; for a finished table, of the answer."""
    example = page.example
    solution = Solution.of(example.case, example.method)
    if example.step is None:
        return solution.table.working(solution.table.answer_cell)
    return solution.table.working(solution.trace(example.order).step(example.step).focus[1:])


def offers(working, field=0):
    return [neighbour.entry and neighbour.entry[field] for neighbour in working.neighbours]


def numbers(lesson):
    return [dict(page.text.arguments) for page in lesson.pages]


@pytest.mark.parametrize("lesson", [*LESSONS.values(), *WHY_NOT_LESSONS.values()])
def test_no_number_hides_in_the_words(lesson):
    assert 5 <= len(lesson.pages) <= 8 or lesson.refutes
    for page in lesson.pages:
        assert set(re.findall(r"\d+", page.text.id)) <= {"0", "1"}


def test_the_dungeon():
    lesson = LESSONS["dungeon"]
    base, middle, potion, _, start = map(at, lesson.pages[1:])
    assert (base.kind, middle.cell, potion.entry) == (Kind.BASE, (1, 1), (1,))
    assert min(offers(potion)) - potion.value < 0
    assert numbers(lesson) == [
        {},
        {"loss": -base.value, "need": base.entry[0]},
        {
            "right": offers(middle)[0],
            "down": offers(middle)[1],
            "loss": -middle.value,
            "need": middle.entry[0],
        },
        {"gain": potion.value, "down": min(offers(potion))},
        {},
        {"answer": start.entry[0], "cells": lesson.pages[-1].example.case.cells.size},
    ]


def test_why_not_forward():
    lesson = WHY_NOT_LESSONS["dungeon"]
    first, second = lesson.pages[0].example.case, lesson.pages[-1].example.case
    assert first.plain() == [[0, 10, 0], [0, -20, 0], [0, 0, -5]]
    rich, poor = lesson.pages[0].routes
    assert (rich[-1], poor[-1]) == ((1, 2), (2, 1))
    (need,) = {brute.need(first, rich), brute.need(first, poor)}
    mended, meeting = at(lesson.pages[1]), at(lesson.pages[2])
    kept, lost = (entry for _, entry in sorted(meeting.usable, key=lambda pair: not pair[0].chosen))
    assert mended.entry[0] == brute.least_need(first, (0, 0))
    assert numbers(lesson) == [
        {
            "need": need,
            "rich": need + brute.total(first, rich),
            "poor": need + brute.total(first, poor),
            "from_rich": brute.need(first, [*rich, first.goal]),
            "from_poor": brute.need(first, [*poor, first.goal]),
        },
        {"gain": mended.chosen[0][1][1], "answer": mended.entry[0]},
        {"kept_need": kept[0], "kept_sum": kept[1], "lost_need": lost[0], "lost_sum": lost[1]},
        {
            "loss": -second.cells[second.goal],
            "wrong": int(Solution.of(second, "forward").answer()),
            "answer": brute.least_need(second, (0, 0)),
        },
    ]


def test_max_score():
    lesson = LESSONS["max-score"]
    base, cut_off, tie, better, _, start = map(at, lesson.pages[1:])
    assert (base.kind, cut_off.kind) == (Kind.BASE, Kind.NO_PATH)
    assert offers(tie)[0] == offers(tie)[1] > offers(tie)[2]
    assert offers(better, 1)[1] == better.entry[1]
    assert numbers(lesson) == [
        {},
        {"score": base.entry[0], "paths": base.entry[1]},
        {"coins": cut_off.value},
        {"best": offers(tie)[0], "score": tie.entry[0], "paths": tie.entry[1]},
        {"best": offers(better)[1], "worse": offers(better)[2], "paths": better.entry[1]},
        {},
        {"score": start.entry[0], "paths": start.entry[1]},
    ]


def test_sugoroku():
    lesson = LESSONS["sugoroku"]
    game = lesson.pages[0].example.case
    forward, backward = (StateShow(game, method, "fraction").trace for method in ("forward", "backward"))

    def chance(trace, slot):
        return trace.values_at(len(trace), layer=slot[0]).fields[1][slot[1:]]

    opening, piling, late = (forward.step(page.example.step) for page in lesson.pages[1:4])
    assert [slot[1] + 1 for slot in piling.writes] == [game.n]
    (feeder,) = [step for step in range(1, len(forward) + 1) if late.focus in forward.step(step).writes]
    answer = sum(chance(forward, slot) for slot in forward.answer_slots())
    race = rounds(game)
    (won_in,) = [number for number, wins in enumerate(race.first, 1) if wins]
    assert numbers(lesson) == [
        {},
        {
            "a": game.a,
            "b": game.b,
            "faces": game.p,
            "share": Fraction(chance(forward, opening.focus), game.p),
        },
        {"chance": chance(forward, piling.focus), "share": chance(forward, piling.focus) / game.p},
        {"chance": chance(forward, late.focus), "step": feeder},
        {
            "answer": answer,
            "fraction": str(answer),
            "residue": answer.numerator * pow(answer.denominator, -1, PRIME) % PRIME,
        },
        {"answer": chance(backward, backward.start)},
        {"round": won_in, "answer": race.first[won_in - 1]},
    ]
