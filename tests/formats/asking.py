"""Short ways to ask the reader."""

import pytest

from visualizer.base.messages import InputError, say
from visualizer.formats.reader import read_text
from visualizer.solver.catalogue import PROBLEMS


def read(text, problem="dungeon", **options):
    return read_text(text, PROBLEMS[problem], **options)


def plain(text, problem="dungeon"):
    return read(text, problem).case.plain()


def refusal(text, problem="dungeon", **options):
    with pytest.raises(InputError) as caught:
        read(text, problem, **options)
    return caught.value


def notes(reading):
    return " ".join(map(say, reading.notes))


def chosen(question):
    return [choice.read().case.plain() for choice in question.choices]
