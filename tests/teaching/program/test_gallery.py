import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.teaching.program.classics import BRUTE, GREEDY
from tests.thumbnails import outline, path_of
from visualizer.base.messages import LANGUAGES
from visualizer.languages.running import record
from visualizer.teaching.program.gallery import entry_like, entry_named, gallery


def each(wanted=lambda entry: True):
    return pytest.mark.parametrize("entry", list(filter(wanted, gallery())), ids=lambda entry: entry.name)


def function_of(entry):
    names = {}
    exec(entry.program.source, names)
    return names[re.search(r"def (\w+)", entry.program.source)[1]]


def answer(function, arguments):
    return str(function(**eval(f"dict({arguments})")))


@each(lambda entry: not entry.bug and not entry.program.is_compiled)
@given(data=st.data())
def test_it_agrees_with_brute_force(entry, data):
    inputs, brute = BRUTE[entry.folder]
    arguments = data.draw(st.tuples(*inputs))
    assert function_of(entry)(*arguments) == brute(*arguments)


@each(lambda entry: not entry.program.is_compiled)
def test_the_recorder_follows_it_and_its_thumbnail_is_fresh(entry):
    recording = record(entry.program)
    assert (list(recording.warnings), recording.error, recording.complete) == ([], None, True)
    assert recording.answer.lower() == answer(function_of(entry), entry.program.input).lower()
    if entry.kind == "recursion":
        assert len(set(recording.calls.first)) < len(recording.calls.first) and not recording.calls.hits.any()
    elif entry.kind == "memo":
        assert recording.main == recording.calls.function and recording.calls.hits.any()
    else:
        assert recording.main == "dp" and not recording.notes
    stored = json.loads(path_of(entry.folder).read_bytes())
    assert stored[entry.kind] == outline(entry, recording), "Run python -m tests.thumbnails"


@each(lambda entry: entry.greedy)
def test_greedy_fails_as_stated(entry):
    _, arguments, gives, best = entry.greedy
    assert answer(GREEDY[entry.folder], arguments) == gives != best
    assert answer(BRUTE[entry.folder][1], arguments) == answer(function_of(entry), arguments) == best


@each(lambda entry: entry.bug)
def test_a_bug_shows_on_its_input(entry):
    arguments = entry.program.input
    assert (
        answer(BRUTE[entry.folder][1], arguments) == entry.bug.right != answer(function_of(entry), arguments)
    )


@each()
def test_it_has_every_language_and_is_known_after_an_edit(entry):
    texts = (
        entry.title,
        entry.problem,
        entry.cell,
        entry.greedy and entry.greedy.idea,
        entry.bug and entry.bug.hint,
    )
    assert all(text.keys() == LANGUAGES.keys() for text in texts if text)
    assert entry_like(entry.program.source) is entry_like(entry.program.source + "# mine\n") is entry


def test_another_program_of_the_same_name_is_no_entry():
    assert entry_like(entry_named("stairs/table").program.source.splitlines()[0] + "\n    return 1\n") is None
