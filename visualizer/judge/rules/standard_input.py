"""Between standard input and values by name, by way of its layout."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from visualizer.judge.rules.evaluation import Values, evaluator
from visualizer.judge.rules.notation import Layout
from visualizer.judge.rules.terms import Term


def depths_in(layout: Layout) -> dict[str, int]:
    return {
        name: (count is not None) + (length is not None)
        for count, fields in layout.parts
        for name, length in fields
    }


def read_values(layout: Layout, text: str, converters: Mapping[str, Callable[[str], Any]]) -> Values:
    """Raises ValueError if the text has another layout. A name without a converter stays text."""
    tokens = text.split()
    remaining = iter(tokens)
    values: Values = {}
    counts: Values = {}

    def number(term: Term) -> range:
        try:
            count = int(evaluator(term, 1)(counts))
        except (LookupError, TypeError):
            raise ValueError(text) from None
        if not 0 <= count <= len(tokens):
            raise ValueError(text)
        return range(count)

    def take(name: str) -> Any:
        if (token := next(remaining, None)) is None:
            raise ValueError(text)
        return converters.get(name, str)(token)

    for count, fields in layout.parts:
        if count:
            values |= {name: [] for name, _ in fields}
        for _ in number(count) if count else range(1):
            for name, length in fields:
                value: Any = [take(name) for _ in number(length)] if length else take(name)
                if count:
                    values[name].append(value)
                else:
                    values[name] = value
                    if not length and str(value).isdecimal() and len(str(value)) < 20:
                        counts[name] = int(value)
    if next(remaining, None) is not None:
        raise ValueError(text)
    return values


def written_lines(layout: Layout, values: Values, decimals: Mapping[str, int]) -> Iterator[str]:
    def token(name: str, value: Any) -> str:
        if isinstance(value, list):
            return " ".join([token(name, part) for part in value])
        return f"{value:.{decimals[name]}f}" if name in decimals else str(value)

    for count, fields in layout.parts:
        names = [name for name, _ in fields]
        columns = [values[name] if count else [values[name]] for name in names]
        for row in zip(*columns, strict=True):
            yield " ".join(map(token, names, row))
