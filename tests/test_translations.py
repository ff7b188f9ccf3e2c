"""`python -m tests.catalogues` adds the missing entries and removes the stale ones."""

import re
from string import Formatter

import polib
import pytest

from tests.catalogues import TRANSLATED, messages, path_of, translation_in
from visualizer.base.messages import counted, msg, say


@pytest.fixture(scope="module", params=TRANSLATED)
def entries(request):
    return polib.pofile(path_of(request.param))


def placeholders(template):
    return {(name, form) for _, name, form, _ in Formatter().parse(template) if name is not None}


def test_no_entry_is_missing_or_stale(entries):
    assert {entry.msgid: entry.msgid_plural for entry in entries} == messages()
    assert [entry.msgid for entry in entries if not entry.translated()] == []


def test_placeholders_match(entries):
    def matches(entry):
        return placeholders(translation_in(entry)) == placeholders(entry.msgid_plural or entry.msgid)

    assert [entry.msgid for entry in entries if not matches(entry)] == []


def test_menu_keys_are_kept(entries):
    def keys(text):
        return re.findall(r"&(\w)", text.upper())

    assert [entry.msgid for entry in entries if keys(translation_in(entry)) != keys(entry.msgid)] == []


def test_arguments_plurals_and_places_are_translated():
    fault = msg("The cell is empty.").at(msg("Line {line}", line=3))
    calls = counted("{count:,} open call", "{count:,} open calls, innermost first", 1200)
    assert (say(fault), say(calls)) == ("Line 3: The cell is empty.", "1,200 open calls, innermost first")
    for language in TRANSLATED:
        told = say((fault, calls), language)
        assert "3" in told and "1,200" in told and not re.search("[a-z]", told)
