"""Takes a document's keys, and refuses one that holds the wrong kind of value."""

from typing import Any

from visualizer.base.messages import InputError, Message, msg


def damaged(cause: Message) -> InputError:
    return InputError(msg("The document is damaged. {cause}", cause=cause))


def wrong(key: str) -> InputError:
    return damaged(msg("Its “{key}” is missing or not valid.", key=key))


def field(fields: dict[str, Any], key: str, *kinds: type) -> Any:
    if key not in fields or type(fields[key]) not in kinds:
        raise wrong(key)
    return fields[key]


def optional(fields: dict[str, Any], key: str, kind: type) -> Any:
    return None if fields.get(key) is None else field(fields, key, kind)
