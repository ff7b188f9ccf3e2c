"""Finds the messages in the source. As a script, it brings the translations' lists of entries up to date."""

import ast
from pathlib import Path

import polib

from visualizer.base.messages import LANGUAGES
from visualizer.base.resources import resource

SOURCE = Path(__file__).parents[1] / "visualizer"
TRANSLATED = [language for language in LANGUAGES if language != "en"]
TEMPLATES_TAKEN = {"msg": 1, "tr": 1, "counted": 2}


def messages():
    """Each message's text, with its plural or "", in the order of the source."""
    found = {}
    for path in sorted(SOURCE.rglob("*.py")):
        calls = [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call)]
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            if taken := TEMPLATES_TAKEN.get(getattr(call.func, "id", None)):
                assert all(isinstance(part, ast.Constant) for part in call.args[:taken]), (
                    f"{path}:{call.lineno}"
                )
                text, plural, *_ = [part.value for part in call.args[:taken]] + [""]
                found[text] = plural or found.get(text, "")
    return found


def path_of(language):
    return resource("translations", f"{language}.po")


def translation_in(entry):
    """Neither language has plurals."""
    return entry.msgstr_plural[0] if entry.msgid_plural else entry.msgstr


def write(language, translations):
    catalogue = polib.POFile(wrapwidth=0)
    catalogue.header = "Machine-made translations."
    catalogue.metadata = {
        "Language": language,
        "Content-Type": "text/plain; charset=UTF-8",
        "Plural-Forms": "nplurals=1; plural=0;",
    }
    for text, plural in messages().items():
        known = translations.get(text, "")
        fields = {"msgid_plural": plural, "msgstr_plural": {0: known}} if plural else {"msgstr": known}
        catalogue.append(polib.POEntry(msgid=text, **fields))
    catalogue.save(path_of(language))
    print(f"{language}: {len(catalogue.untranslated_entries())} of {len(catalogue)} entries are empty")


if __name__ == "__main__":
    for language in TRANSLATED:
        write(language, {entry.msgid: translation_in(entry) for entry in polib.pofile(path_of(language))})
