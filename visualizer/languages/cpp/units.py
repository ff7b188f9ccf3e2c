"""Makes a whole file for the compiler from a user's C++: what stands above it, and the call below."""

import re
import sys
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from visualizer.base.messages import InputError, msg
from visualizer.base.progress import Progress
from visualizer.languages.compiled import compile_error, first_error
from visualizer.languages.cpp import source as cpp_source
from visualizer.languages.cpp.compilers import THEIRS, Compiler, is_include
from visualizer.languages.cpp.edits import with_wide_longs
from visualizer.languages.outline import Function
from visualizer.languages.source import BadSource

_LIBRARY = "bits/stdc++.h"


class Unit(NamedTuple):
    text: str
    headers: tuple[str, ...]  # which stand above it


class Layout(NamedTuple):
    """One way to build a program."""

    program: "CppProgram"
    entry: Function | None  # With none, it is compiled only for its errors.
    is_enclosed: bool = False  # in a class, which its methods were copied without

    @property
    def is_function(self) -> bool:
        return not (self.entry and self.entry.is_main)

    def plain(self, values: Sequence[object]) -> Unit:
        """`values` are like the arguments that it will be given."""
        return self._unit(self._enclosed(self.program.text), values, is_recorded=False)

    @property
    def expanded(self) -> str:
        """What the recorder rewrites."""
        return self._enclosed(self.program.expanded)

    def recorded(self, rewritten: str, values: Sequence[object]) -> Unit:
        unit = self._unit(rewritten, values, is_recorded=True)
        return unit._replace(headers=(*unit.headers, "recorder.hpp"))

    def _enclosed(self, text: str) -> str:
        if not self.is_enclosed:
            return text
        # What comes before the first declaration, such as an #include, stays outside.
        start = cpp_source.start_of_code(text)
        return f"{text[:start]}struct Solution {{ {text[start:]}\n}};"

    def _unit(self, text: str, values: Sequence[object], is_recorded: bool) -> Unit:
        theirs = f'#line 1 "{THEIRS}"\n{text}\n\n#line 1 "call"\n'
        entry, program = self.entry, self.program
        if not self.is_function:
            if not any(map(is_include, program.text.split("\n"))):
                return Unit(f"using namespace std;\n{theirs}", (_LIBRARY,))
            return Unit(theirs, (_LIBRARY,) * program.starts_with_the_library)
        nodes = cpp_source.undefined_among(("TreeNode", "ListNode"), program.tree)
        above = "using namespace std;\n" + "".join(f'#include "{name}.hpp"\n' for name in nodes)
        body = _call(program, entry, values, is_recorded) if entry else ""
        below = f"void dpv_call(dpv::judge::Arguments &dpv_given) {{ {body} }}\n"
        return Unit(above + _deduction(entry.arity if entry else 0) + theirs + below, ("leetcode.hpp",))


class CppProgram:
    def __init__(self, text: str, expanded: str) -> None:
        self.text, self.expanded = text, expanded
        self.tree = cpp_source.parsed(expanded)
        self._lacks_class = cpp_source.starts_inside_class(self.tree)
        if self._lacks_class:
            self.tree = cpp_source.parsed(f"struct Solution {{ {expanded}\n}};")
        self.outline = cpp_source.outline_of(self.tree)

    @property
    def starts_with_the_library(self) -> bool:
        """Whether all of it is included before anything that could change or clash with it."""
        for line in self.text[: cpp_source.start_of_code(self.text)].split("\n"):
            if is_include(line) and _LIBRARY in line:
                return True
            if line.lstrip().startswith("#") and not is_include(line) and "pragma" not in line:
                break
        return False

    def layouts(self, entry: Function | None) -> Iterator[Layout]:
        """Yields the ways to build it for this entry, the likeliest first."""
        yield Layout(self, entry, self._lacks_class)
        functions = self.outline.functions
        # Methods that were copied without their class may call those below them.
        forward = any(one.calls(later) for at, one in enumerate(functions) for later in functions[at:])
        if entry and not entry.scopes and not entry.is_main and forward:
            yield Layout(self, entry._replace(scopes=("Solution",), in_class=True), is_enclosed=True)

    def error(self, compiler: Compiler, output: str, entry: Function | None) -> InputError:
        line = cpp_source.line_of_explicit_this(self.tree)
        # What stands in for it serves only a lambda that declares its result's type.
        is_about_it = re.search(r"\bthis['’]|deduc|Dpv", first_error(output))
        if line and is_about_it and not compiler.has_explicit_this:
            needed = msg(
                "A “this” parameter needs g++ 14 or clang++ 18, and is newer than the installed {compiler}.",
                compiler=compiler.name,
            )
            return BadSource(needed, line, 1)
        uses_atcoder = any(is_include(line) and "atcoder" in line for line in self.text.split("\n"))
        return compile_error(output, THEIRS, self.text, entry, compiler.lack(output, uses_atcoder))


def readings(text: str, compiler: Compiler, progress: Progress) -> list[CppProgram]:
    """Returns the program as a judge would take it and, if that differs, as it is written.

    The second serves a program with one overload for long and one for long long.
    """
    texts = dict.fromkeys([with_wide_longs(text) if sys.platform == "win32" else text, text])
    return [CppProgram(one, compiler.expanded(one, progress)) for one in texts]


def _deduction(arity: int) -> str:
    """Declares `dpv_types(&f)`, whose type is a tuple of the parameters of the overload with that many."""
    names = [f"P{index}" for index in range(arity)]
    listed, declared = ", ".join(names), "".join(f", class {name}" for name in names)
    takes = f"std::tuple<{listed}> dpv_types"
    return (
        f"template <class R{declared}> {takes}(R (*)({listed}));\n"
        f"template <class R, class C{declared}> {takes}(R (C::*)({listed}));\n"
        f"template <class R, class C{declared}> {takes}(R (C::*)({listed}) const);\n"
    )


def _call(program: CppProgram, entry: Function, values: Sequence[object], is_recorded: bool) -> str:
    """Returns the code that converts a case to the entry's arguments, and calls it.

    The compiler deduces their types where it can, since a name such as `ll` may be private to the class.
    It cannot for a template, which gets the types of the values, or beside an overload of the same length.
    """
    scope = "".join(f"::{name}" for name in entry.scopes)
    functions = program.outline.functions
    overloads = [one for one in functions if one.name == entry.name and one.scopes in (entry.scopes, ())]
    is_ambiguous = sum(one.is_template or one.arity == entry.arity for one in overloads) > 1
    lines, arguments = [], []
    for index, (parameter, value) in enumerate(zip(entry.parameters, values, strict=True)):
        if entry.is_template:
            kind = f"{_type_of([value])} &"
        elif is_ambiguous:
            kind = f"{parameter.type} {'*' * parameter.declaration.count('*')}&"
        else:
            kind = f"std::tuple_element_t<{index}, decltype(dpv_types(&{scope}::{entry.name}))>"
        lines.append(f"using dpv_t{index} = {kind}; auto dpv_{index} = dpv_given.next_as<dpv_t{index}>();")
        arguments.append(f"static_cast<dpv_t{index} &&>(dpv_{index})")
    callee = f"std::make_unique<{scope}>()->" if entry.in_class else f"{scope}::"
    if is_recorded and entry.in_class:  # It lasts, so that its tables can be looked at when the run ends.
        lines.append(f"auto dpv_object = new {scope}();")
        callee = "dpv_object->"
    lines += [f"dpv::given(dpv_{index});" for index in range(len(values)) if is_recorded]
    observer = f"[](auto &dpv_result) {{ {'dpv::returned(dpv_result);' * is_recorded} }}"
    # Of a function that returns nothing, a judge looks at the first argument.
    first = entry.parameters[0].type if entry.result == "void" and values and not is_recorded else ""
    changed = ", dpv_0" if re.search("vector|string|Node", first) else ""
    call = f"[&] {{ return {callee}{entry.name}({', '.join(arguments)}){changed}; }}"
    return f"{' '.join(lines)} dpv::judge::answer_with({call}, {observer});"


def _type_of(values: Sequence[object]) -> str:
    """Returns a type that holds each of the values."""
    if any(isinstance(one, list) for one in values):
        return f"std::vector<{_type_of([item for one in values if isinstance(one, list) for item in one])}>"
    for kind, name in ((str, "std::string"), (float, "dpv::judge::Real"), (bool, "bool")):
        if any(isinstance(one, kind) for one in values):
            return name
    is_wide = any(isinstance(one, int) and not -(2**31) <= one < 2**31 for one in values)
    return "dpv::judge::Long" if is_wide else "dpv::judge::Int"
