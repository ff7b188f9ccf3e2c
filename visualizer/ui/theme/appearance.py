"""The look and the language that the window has now."""

from visualizer.base.messages import Message, Words
from visualizer.render.look import Look

_current = Look()


def look() -> Look:
    return _current


def set_look(new: Look) -> None:
    global _current
    _current = new


def words(what: Words) -> str:
    return _current.say(what)


def tr(template: str, /, **arguments: object) -> str:
    """Mark a literal for translation, and translate it now."""
    return words(Message(template, arguments))
