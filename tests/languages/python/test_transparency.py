"""Recording changes neither results, output, exceptions nor the order of evaluation."""

import contextlib
import io
import re
import warnings
from unittest.mock import patch

from hypothesis import HealthCheck, given, reject, settings
from hypothesis import strategies as st

from tests.tracing.recorded import analysis_of, recorder_of
from visualizer.languages.python.child import journal

# Whatever is done to a Loud is printed, so one more comparison, hash or test of truth would show.
PRELUDE = """
import functools, collections
def say(value):
    print("say", value)
    return value
class Loud:
    def __init__(self, n): self.n = n
    def __repr__(self): print("repr"); return f"Loud({self.n})"
    def __bool__(self): print("bool", self.n); return self.n > 0
    def __eq__(self, other): print("eq"); return self is other
    def __lt__(self, other): print("lt"); return True
    def __gt__(self, other): print("gt"); return False
    def __hash__(self): print("hash"); return 1
    def __index__(self): print("index"); return self.n
    def __len__(self): print("len"); return 2
    def __add__(self, other): print("add"); return self
    def __radd__(self, other): print("radd"); return other
    def __iadd__(self, other): print("iadd"); return self
    def __getitem__(self, key): print("get", key); return [0, 1][key] if type(key) is int else 1
    def __setitem__(self, key, value): print("set", key, value)
    def __delitem__(self, key): print("del", key)
    def __enter__(self): print("enter"); return 1
    def __exit__(self, *error): print("exit")
@functools.cache
def cached(n, m=0):
    return cached(n - 1) + 1 if type(n) is int and 0 < n < 4 else m
a, b, c = 0, 1, 2
row, grid, memo = [3, 1, 2], [[1, 2], [0, 1]], {0: 1, (0, 1): 2}
counts, sets, loud = collections.defaultdict(int), [set(), set()], Loud(1)
"""
ATOMS = ["0", "1", "-1", "2", "a", "b", "c", "a", "b", "True", "0.5", "2 ** 70", "loud", "Loud(0)", "row[1]"]
EXPRESSIONS = """
say(E) | (E + E) | (E - E) | (E % E) | (-E) | (not E) | (E < E <= E) | (E == E) | (E in memo) | (E and E)
(E or E) | ((E and E) or E) | ((E if E else E) or E) | (E if E and E else E) | row[E] | grid[E][E] | loud[E]
loud[E][E] | loud[E:E, E] | memo[E, E] | counts[E] | memo.get(E, E) | memo.setdefault(E, E) | len(row[E:E])
"ab"[E] | min(E, E) | max(E, E, E) | max(row[E:], default=E) | min(row, key=lambda a: E) | max(*row, E)
sum(E for a in row if E) | max([E for b, c in enumerate(grid[E])]) | any(E for a, b in zip(row, [E] + row))
len({E: E for c in range(2)}) | len({E for a in grid for b in a}) | (lambda b=E: E)() | (c := E) | cached(E)
cached(m=E, n=E) | len(f"{E:>{E}}") | abs(E) | (E, E)[E] | [E, *row][E] | len({**memo, E: E}) | row.append(E)
"""
STATEMENTS = """
a = E | a = b = E | a, b = E, E | a, (b, *c) = E, (E, E) | a: int = E | b += E | row[E] = E | grid[E][E] = E
row[E] += E | grid[E][E] %= E | loud[E] += E | loud[E] = a = E | row[E], a, row[a] = E, E, E | memo[E] = E
counts[E] += E | row[E:E] = [E, E] | row = [E for a in row[:3]] | row += [E]
grid[E] = [E] + [E for b in "a"]
memo = {E: E for a in row[:2]} | sets[E].add(E) | row.extend([E]) | loud.n = 1 | del row[E] | del loud[E]
print(E, E) | assert E, E | del a | min = lambda *given, **how: say(1) | max = min | raise ValueError(E)
"""
BLOCKS = [
    "if E:\nB\nelif E:\nB\nelse:\nB",
    "for a in range(2):\nB\nelse:\nB",
    "for a, b in list(memo.items())[:2]:\nB\n    if E: break",
    "for row[0] in reversed(row[:2]):\n    if E: continue\nB",
    "for _ in [0]:\n    while E:\n        break\n    else:\n        say(9)\nB",
    "try:\nB\nexcept IndexError as b:\nB\nfinally:\nB",
    "with loud as b:\nB",
    "match E:\n  case 0 | 1 if E:\nB\n  case c:\nB",
    "def f(a, b=E, *c):\n    'Said.'\nB\n    return E\nprint(f(E), f.__doc__)",
    "def f():\n    for _ in 'ab':\n        global row\n        row = row + [E]\n"
    "    return sorted(locals())\nprint(f())",
    "def f(c):\n    def g():\n        nonlocal c\n        c = E\n    g()\nB\n    return c\nprint(f(E))",
    "def f():\nB\n    b = yield E\n    yield b\nprint(list(f()))",
    "def f():\n  try:\nB\n    return E\n  finally:\n    say(E)\nprint(f())",
    "@(lambda f: say(1) and f)\ndef f():\nB\nprint(f())",
    "class K(Loud):\nB\n    def __getitem__(self, __key):\n        return super().__getitem__(__key) + E\n"
    "print(K(1)[E], sorted(vars(K)))",
]


def listed(text):
    return [each.strip() for each in re.split(r" \| |\n", text.strip())]


def filled(templates, **parts):
    """A template with each E, and each B on a line of its own, replaced by something drawn."""

    @st.composite
    def fill(draw):
        template = draw(st.sampled_from(templates))
        return re.sub(r"\b[EB]\b", lambda hole: draw(parts[hole[0]]), template)

    return fill()


def indented(statements):
    return "\n".join("    " + line for line in "\n".join(statements).splitlines())


expressions = st.recursive(
    st.sampled_from(ATOMS), lambda inner: filled(listed(EXPRESSIONS), E=inner), max_leaves=8
)
statements = st.recursive(
    filled(listed(STATEMENTS), E=expressions),
    lambda inner: filled(BLOCKS, E=expressions, B=st.lists(inner, min_size=1, max_size=2).map(indented)),
    max_leaves=5,
)
CAUGHT = "try:\n{}\nexcept Exception as error:\n    print(type(error), error, line_of(error))\n"
ENDING = "print(row, grid, memo, counts, sets, [globals().get(name) for name in 'abc'])"
programs = st.lists(statements, min_size=2, max_size=6).map(
    lambda every: PRELUDE + "".join(CAUGHT.format(indented([each])) for each in every) + ENDING
)


def line_of(error):
    step, lines = error.__traceback__, []
    while step:
        lines += [step.tb_lineno] if step.tb_frame.f_code.co_filename == "<program>" else []
        step = step.tb_next
    return lines


def printed(code, helpers):
    with contextlib.redirect_stdout(io.StringIO()) as output:
        exec(code, {"__name__": "program", "line_of": line_of, **helpers})
    return re.sub(r"0x\w+", "", output.getvalue())


@settings(max_examples=120, suppress_health_check=list(HealthCheck))
@given(programs, st.sampled_from([2_000_000, 2_000_000, 3, 10]))
def test_a_recorded_program_does_just_what_the_plain_one_does(source, most_steps):
    with warnings.catch_warnings(action="ignore"), patch.object(journal, "MOST_STEPS", most_steps):
        try:
            plain = compile(source, "<program>", "exec")
        except SyntaxError:  # such as a walrus where none may be
            reject()
        recorder = recorder_of(source)
        assert any("·" in name for name in recorder.code.co_names)
        assert printed(recorder.code, recorder.globals) == printed(plain, {})
    recording = analysis_of(recorder)
    for name in recording.tables:
        table = recording.table(name)
        for number in range(1, len(table) + 1):
            write = table.write(number)
            assert number in table.history(write.place)
            assert table.state(number, tuple(slice(None) for _ in table.shape)).values.shape == table.shape
