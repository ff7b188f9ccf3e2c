"""The functions of a C++ or Java program, and which of them a judge would call. It is read, never run."""

from typing import Literal, NamedTuple, TypeAlias

from visualizer.base.messages import InputError, msg
from visualizer.languages.calls import JUDGES_NAMES, Signature
from visualizer.languages.python.entry import SeveralEntries
from visualizer.languages.python.source import BANNER, FENCE, PLAIN, check_size, plain_lines
from visualizer.solver.subject import Problem

Shape: TypeAlias = Literal["number", "container", "unknown"]


class Parameter(NamedTuple):
    type: str  # without `const`, `final` or `&`
    name: str
    shape: Shape


class Function(NamedTuple):
    scopes: tuple[str, ...]  # the namespaces and classes round it
    in_class: bool
    name: str
    may_answer: bool  # It returns something other than a truth value.
    is_private: bool
    parameters: list[Parameter]  # those without a default
    arity: int  # with those that have one
    is_template: bool
    line: int
    callees: frozenset[str]

    @property
    def label(self) -> str:
        return ".".join((*self.scopes[-1:], self.name))

    def signature(self, problem: Problem) -> Signature:
        return Signature.of(problem, self.name, [one.name for one in self.parameters])

    def calls(self, other: "Function") -> bool:
        return self is not other and other.name in self.callees


class Outline(NamedTuple):
    functions: list[Function]
    reads_input: bool

    @property
    def main(self) -> Function | None:
        mains = [one for one in self.functions if one.name == "main"]
        return min(mains, key=lambda one: ("Main" not in one.scopes, len(one.scopes)), default=None)


def cleaned(copied: str) -> str:
    """Without what a web page or a chat adds. Every line keeps its number."""
    check_size(len(copied.encode(errors="replace")))
    lines = plain_lines(copied.encode(errors="replace").decode().translate(PLAIN))
    fences = [index for index, line in enumerate(lines) if FENCE.fullmatch(line)]
    inside = range(fences[0], fences[1]) if len(fences) == 2 else range(len(lines))
    text = "\n".join(
        line if index in inside and index not in fences and not BANNER.match(line) else ""
        for index, line in enumerate(lines)
    )
    if not text.strip():
        raise InputError(msg("The program is empty."))
    return text


def entry_of(outline: Outline, problem: Problem, wanted: str | None) -> Function | None:
    """A `main` for a whole program. None if nothing fits, which the compiler may be able to explain.

    The judge's method comes first, whatever else the file holds. Without it, a `main` that reads input makes
    a whole program, and one that reads none is taken for the author's test of a function.
    """
    fitting = [one for one in outline.functions if _fits(one, problem)]
    if wanted:
        fitting = [one for one in fitting if wanted in (one.name, one.label)]
    elif judged := [one for one in fitting if one.name in JUDGES_NAMES[problem.name]]:
        fitting = judged
    elif outline.main and (outline.reads_input or not fitting):
        return outline.main
    fitting = [one for one in fitting if "Solution" in one.scopes] or fitting
    fitting = [one for one in fitting if not one.is_private] or fitting
    fitting = [one for one in fitting if not any(other.calls(one) for other in fitting)] or fitting
    if len(labels := list(dict.fromkeys(one.label for one in fitting))) > 1:
        names = [one.name for one in fitting]
        raise SeveralEntries(names if len(set(names)) == len(names) else labels)
    return min(fitting, key=lambda one: len(one.parameters), default=None)


def misfit(outline: Outline, problem: Problem, wanted: str | None) -> InputError:
    """Why a program that compiles has no entry."""
    functions = [one for one in outline.functions if not wanted or wanted in (one.name, one.label)]
    if wanted and not functions:
        return InputError(msg("The program has no function “{name}”.", name=wanted))
    try:
        for one in functions:
            if not any(other.calls(one) for other in functions):
                one.signature(problem)
    except InputError as error:
        return error
    return InputError(
        msg(
            "The program has no main, and no function that returns an answer to {problem}.",
            problem=problem.name,
        )
    )


def _fits(function: Function, problem: Problem) -> bool:
    if function.name == "main" or not function.may_answer:
        return False
    try:
        roles = function.signature(problem).roles
    except InputError:
        return False
    return all(
        one.shape != ("number" if role == "grid" else "container")
        for role, one in zip(roles, function.parameters, strict=True)
    )
