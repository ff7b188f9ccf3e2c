"""Makes a C++ or Java program say which line prints what. Python's server does that as it runs.

Each statement that prints is given a LINE_MARK to print first, on the same stream. A way of printing that
is not listed here, such as `fwrite`, gets no mark, so its text is put down to the statement before it.
"""

import re

from visualizer.judge.model import Language
from visualizer.languages.python.child.protocol import LINE_MARK

_OPEN, _CLOSE = ("".join(f"\\{ord(one):03o}" for one in half) for half in LINE_MARK.split("{}"))
_NOT_CODE = r"""//.*|/\*[\s\S]*?\*/|"(?:\\.|[^\\"\n])*"|'(?:\\.|[^\\'\n])'"""
# __LINE__ in a macro is the line that uses it.
_IN_CPP = f'printf("{_OPEN}%d{_CLOSE}", __LINE__)'


def with_line_marks(source: str, language: Language) -> str:
    """Every line keeps its number."""

    def in_cpp(hit: re.Match[str]) -> str:
        if hit["stream"]:
            return f'{hit[0]} << "{_OPEN}" << std::to_string(__LINE__) << "{_CLOSE}"'
        return f"({_IN_CPP}, {hit[0]})" if hit["call"] else hit[0]

    def in_java(hit: re.Match[str]) -> str:
        line = source.count("\n", 0, hit.start()) + 1
        return f'.append("{_OPEN}{line}{_CLOSE}"){hit[0]}' if hit["call"] else hit[0]

    if language == "cpp":
        printing = r"(?P<stream>\bcout\b)(?=\s*<<)|(?P<call>(std::)?\b(printf|puts|putchar))(?=\s*\()"
        return re.sub(f"{_NOT_CODE}|{printing}", in_cpp, source)
    if language == "java":
        return re.sub(rf"{_NOT_CODE}|(?P<call>\.\s*(print(ln|f)?|write)\s*\()", in_java, source)
    return source
