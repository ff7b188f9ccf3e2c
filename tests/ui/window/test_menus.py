import re
import sys
from collections import Counter

import pytest
from PySide6.QtGui import QKeySequence

from visualizer.base.messages import LANGUAGES, say
from visualizer.ui.parts.keys import Keys
from visualizer.ui.window.commands import MENUS, Menu


def entries_by_menu(entries=MENUS):
    yield (present := [entry for entry in entries if entry])
    for entry in present:
        if isinstance(entry, Menu):
            yield from entries_by_menu(entry.entries)


def repeated(items):
    return [item for item, count in Counter(items).items() if count > 1]


def keys_of(entry):
    keys = getattr(entry, "keys", ())
    for key in keys.usual if isinstance(keys, Keys) else keys:
        yield from [QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key)
    if hint := getattr(entry, "key_hint", ""):
        yield QKeySequence(hint)


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_item_of_a_menu_has_an_access_letter_of_its_own(language):
    for entries in entries_by_menu():
        titles = [say(entry.title, language) for entry in entries]
        letters = re.findall(r"&([A-Z])", " ".join(titles).upper())
        assert (len(letters), repeated(letters)) == (len(titles), []), titles


def test_no_two_commands_share_a_key():
    """test_mac.py checks the Mac's."""
    entries = [entry for entries in entries_by_menu() for entry in entries]
    assert not repeated(key for entry in entries for key in {one.toString() for one in keys_of(entry)})


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere it would change the user's own menu")
def test_the_desktops_menu_is_changed_only_when_asked(request, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    user, entry = request.getfixturevalue("user"), tmp_path / "data/applications/dp-visualizer.desktop"
    assert not entry.exists()
    user.menu("Help", "Add to the Desktop's Menu")
    user.until(lambda: "is in the desktop's menu" in user.notice)
    assert entry.exists() and not user.window.menus.commands["add_shortcut"].isVisible()
    user.menu("Help", "Remove from the Desktop's Menu")
    user.until(lambda: "is not in" in user.notice)
    assert not entry.exists()
