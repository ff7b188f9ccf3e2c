"""Values on their way to and from C++ and Java. They pass as JSON, and the harness converts each argument
by the type that its parameter declares: see values.hpp and Json.java in resources/judge.
"""

import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from visualizer.base.messages import InputError, msg
from visualizer.formats.parsing.text import shortened
from visualizer.languages.outline import Function

_compact = partial(json.dumps, separators=(",", ":"), ensure_ascii=False)


def arguments_json(values: Sequence[object]) -> bytes:
    try:
        return _compact(list(values)).encode(errors="replace")
    except (TypeError, ValueError):
        raise InputError(msg("The input has a value that C++ and Java cannot be given.")) from None


def answer_text(sent: str, real: Callable[[str], object] = float) -> str:
    """Spells a harness's answer as Python's is spelt. `real` reads a number that has a point."""
    try:
        return _compact(json.loads(sent, parse_float=real, parse_constant=lambda word: str(float(word))))
    except ValueError:  # an integer too long for Python to read
        return sent


def whole_if_it_is(text: str) -> float:
    """A table of floats gives 7.0, and means 7."""
    number = float(text)
    return int(number) if number.is_integer() else number


def misfit_error(entry: Function, details: str) -> InputError:
    """`details` is the argument's place, a semicolon, and the JSON from the value at fault on."""
    place, _, value = details.partition(";")
    with suppress(ValueError):
        value = value[: json.JSONDecoder().raw_decode(value)[1]]
    return InputError(
        msg(
            "The input's value {value} does not fit the parameter “{parameter}” of {name}.",
            value=shortened(value),
            parameter=entry.parameters[int(place)].declaration,
            name=entry.name,
        )
    )
