"""A message is an id, arguments and a place. It becomes words at the edge, in a language passed in."""

from __future__ import annotations

import gettext
import io
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import TypeAlias

from visualizer.base.resources import resource

LANGUAGES = {"en": "English", "zh": "简体中文", "ja": "日本語"}


@dataclass(frozen=True)
class Message:
    """The id is the English text, a `str.format` template with named fields."""

    id: str
    arguments: Mapping[str, object] = field(default_factory=dict)
    plural: str | None = None
    place: Message | None = None

    def at(self, place: Message) -> Message:
        return replace(self, place=place)


# A plain string (a formula, a user's title) is never translated. A tuple is a run of sentences.
Words: TypeAlias = "Message | str | tuple[Words, ...]"


def msg(template: str, /, **arguments: object) -> Message:
    """Mark a literal for translation. Arguments that are messages are translated too."""
    return Message(template, arguments)


def counted(singular: str, plural: str, count: int, /, **arguments: object) -> Message:
    """Like `msg`, for text that depends on a number, which the templates know as `{count}`."""
    return Message(singular, {"count": count, **arguments}, plural)


def say(words: Words, language: str = "en") -> str:
    if isinstance(words, str):
        return words
    if isinstance(words, tuple):
        space = " " if language == "en" else ""
        return space.join(filter(None, (say(part, language) for part in words)))
    if words.place is not None:
        return say(msg("{place}: {cause}", place=words.place, cause=replace(words, place=None)), language)
    catalogue = _catalogue(language)
    if words.plural is None:
        template = catalogue.gettext(words.id)
    else:
        template = catalogue.ngettext(words.id, words.plural, 1 if words.arguments["count"] == 1 else 2)
    return template.format_map(
        {
            name: say(value, language) if isinstance(value, (Message, tuple)) else value
            for name, value in words.arguments.items()
        }
    )


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    if language == "en":
        return gettext.NullTranslations()
    import polib  # Late, so that the solver in English needs NumPy only.

    entries = polib.pofile(str(resource("translations", f"{language}.po")))
    return gettext.GNUTranslations(io.BytesIO(entries.to_binary()))


class InputError(ValueError):
    """Something that the user gave or asked for cannot be used. The message says why and where."""

    def __init__(self, message: Message) -> None:
        super().__init__(say(message))
        self.message = message
