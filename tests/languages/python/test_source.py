import ast
import textwrap

import pytest

from visualizer.base.messages import InputError
from visualizer.languages.python.source import parsed
from visualizer.languages.source import BadSource
from visualizer.solver.program.program import MOST_SOURCE_BYTES

CLEAN = 'def f(n):\n    # a note\n    if n:\n        return "a b"\n\n    return 0\n'


def shape(source, shift=0):
    tree = ast.increment_lineno(parsed(source).tree, -shift)
    return ast.dump(tree), [node.lineno for node in ast.walk(tree) if isinstance(node, ast.stmt)]


@pytest.mark.parametrize(
    ("copied", "shift"),
    [
        ("\ufeff" + CLEAN, 0),
        (CLEAN.replace("\n", "\r\n"), 0),
        (CLEAN.replace("\n", "\r"), 0),
        (CLEAN.replace("    ", "\xa0 \xa0\xa0"), 0),
        (CLEAN.replace("if n", "if\u3000n\u200b"), 0),
        (textwrap.indent(CLEAN, "    "), 0),
        (textwrap.indent(CLEAN, "\t"), 0),
        (textwrap.indent(CLEAN, "  ").replace("      # a note", "# a note"), 0),
        (f"```python\n{CLEAN}```", 1),
        (f"```Python3 []\n{CLEAN}```\n", 1),
        (f"~~~\n{CLEAN}", 1),
        (f"{CLEAN}```", 0),
        (f"Here's mine:\n\n```py\n{CLEAN}```\nIt prints:\n```\n0\n```", 3),
        (textwrap.indent(f"```\n{CLEAN}```", "\xa0\xa0"), 1),
        (f"// Runtime: 40 ms (Top 9.5%) | Memory: 16.1 MB\n\n{CLEAN}", 2),
    ],
)
def test_a_copy_is_the_same_program_on_the_users_lines(copied, shift):
    assert shape(copied, shift) == shape(CLEAN)


@pytest.mark.parametrize(
    "source",
    ['x = "a\xa0b"', '"""\n```\ncode\n```\n"""\nx = 1', "x = (7\n// Runtime)", "x = '''a\n  b\xa0'''"],
)
def test_what_is_already_python_is_left_alone(source):
    assert parsed(source).text == source


@pytest.mark.parametrize(
    ("source", "line", "column", "said"),
    [
        ("x = 1\nif x\n    pass", 2, 5, "expected ':'"),
        ("```\n    x = 1\n    y = = 2\n```", 3, 9, "invalid syntax"),
        ("x = 1\nreturn x", 2, 1, "outside function"),
        ("// my best try\nx = = 1", 2, 5, "invalid syntax"),
        ("x = 1\n// Runtime: 4 ms", 2, 1, "invalid syntax"),
        ("x = 1\n\0", 2, 1, "not the text"),
        ("```py\nx = 1\n```\n```py\nx = 2\n```", 4, 1, "second block"),
        ("class Solution {\npublic:\n};", 1, 16, r"C\+\+ or Java"),
        ("x = " + "-" * 100_000 + "1", 1, 1, "too deeply"),
    ],
    ids=range(9),
)
def test_a_syntax_error_has_its_place(source, line, column, said):
    with pytest.raises(BadSource, match=f"Line {line}: .*{said}") as caught:
        parsed(source)
    assert (caught.value.line, caught.value.column) == (line, column)


def test_the_limit_is_in_bytes():
    fits = "x = 1 #".ljust(MOST_SOURCE_BYTES, "-")
    assert parsed(fits).text == fits
    with pytest.raises(InputError, match="512 KiB"):
        parsed(fits[:-1] + "é")
