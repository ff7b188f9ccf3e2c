"""The functions of a C++ or Java program, and which of them a judge would call. It is read, never run."""

import re
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple, TypeAlias

from visualizer.base.messages import InputError, msg
from visualizer.languages.model import Argument, Signature
from visualizer.languages.source import SeveralEntries

ParameterShape: TypeAlias = Literal["number", "container", "unknown"]


class Parameter(NamedTuple):
    type: str  # without `const`, `final` or `&`
    name: str
    shape: ParameterShape
    declaration: str


class Function(NamedTuple):
    scopes: tuple[str, ...]  # the namespaces and classes round it
    in_class: bool
    name: str
    result: str  # its type, which a constructor lacks
    is_private: bool
    parameters: list[Parameter]  # those without a default
    arity: int  # with those that have one
    is_template: bool
    line: int
    callees: frozenset[str]

    @property
    def label(self) -> str:
        return ".".join((*self.scopes[-1:], self.name))

    @property
    def is_main(self) -> bool:
        return self.name == "main"

    def arguments(self, signature: Signature) -> Sequence[Argument]:
        return signature.arguments_of(self.name, [one.name for one in self.parameters])

    def calls(self, other: "Function") -> bool:
        return self is not other and other.name in self.callees


class Outline(NamedTuple):
    functions: list[Function]
    reads_input: bool

    @property
    def main(self) -> Function | None:
        mains = [one for one in self.functions if one.is_main]
        return min(mains, key=lambda one: ("Main" not in one.scopes, len(one.scopes)), default=None)


def entry_of(outline: Outline, signature: Signature, wanted: str | None) -> Function | None:
    """Returns the function to call, `main` for a whole program, or None if nothing fits.

    The judge's method comes first, whatever else the file holds. Without it, a `main` that reads input makes
    a whole program, and one that reads none is taken for the author's test of a function.
    """
    fitting = [one for one in outline.functions if _fits(one, signature)]
    if wanted:
        fitting = [one for one in fitting if wanted in (one.name, one.label)]
    elif judged := [one for one in fitting if one.name in signature.methods]:
        fitting = judged
    elif outline.main and (outline.reads_input or not fitting):
        return outline.main
    return _likeliest(fitting, outline) if fitting else None


def entry_to_run(outline: Outline, given: str, wanted: str | None) -> Function:
    """Returns what Run starts from, with this input: a function, or `main` for a whole program.

    As in Python, `main` is run if it reads input, or if there is none. But `nums = [1, 2]` is for the
    function that has a parameter `nums`, whatever its author's `main` reads.
    """
    functions = [one for one in outline.functions if one.result and not one.is_main]
    if wanted and not (wanted == "main" and outline.main):
        if not (named := [one for one in functions if wanted in (one.name, one.label)]):
            raise InputError(msg("The program has no function “{name}”.", name=wanted))
        return _likeliest(named, outline)
    first_name = re.search(r"(\w+)\s*=", given[:200])
    takers = [
        one for one in functions if first_name and first_name[1] in (each.name for each in one.parameters)
    ]
    is_for_main = not takers and (outline.reads_input or not given.strip() or not functions)
    if outline.main and (wanted or is_for_main):
        return outline.main
    if not functions:
        raise InputError(msg("The program has no main, and no function to call."))
    if given.strip():  # A test that takes nothing is not what the input is for.
        functions = [one for one in functions if one.parameters] or functions
    return _likeliest(functions, outline)


def _likeliest(functions: list[Function], outline: Outline) -> Function:
    """Narrows them by one preference after another. If several are left, it raises SeveralEntries."""

    def uncalled_by(callers: list[Function], function: Function) -> bool:
        return not any(one.calls(function) for one in callers if one.name not in (function.name, "main"))

    preferences: list[Callable[[Function], bool]] = [
        lambda one: "Solution" in one.scopes,
        lambda one: one.scopes[-1:] == ("Solution",),
        lambda one: not one.is_private,
        lambda one: uncalled_by(functions, one),
        lambda one: uncalled_by(outline.functions, one),
        lambda one: one.result != "void",
    ]
    for is_preferred in preferences:
        functions = [*filter(is_preferred, functions)] or functions
    if len(labels := list(dict.fromkeys(one.label for one in functions))) > 1:
        names = [one.name for one in functions]
        raise SeveralEntries(names if len(set(names)) == len(names) else labels)
    return min(functions, key=lambda one: len(one.parameters))


def misfit(outline: Outline, signature: Signature, wanted: str | None) -> InputError:
    """Returns why a program that compiles has no entry."""
    functions = [one for one in outline.functions if not wanted or wanted in (one.name, one.label)]
    if wanted and not functions:
        return InputError(msg("The program has no function “{name}”.", name=wanted))
    try:
        for one in functions:
            if not any(other.calls(one) for other in functions):
                one.arguments(signature)
    except InputError as error:
        return error
    return InputError(
        msg(
            "The program has no main, and no function that returns an answer to {problem}.",
            problem=signature.problem,
        )
    )


def _fits(function: Function, signature: Signature) -> bool:
    is_helper = function.result in ("void", "bool", "boolean") and not signature.has_any_result
    if function.is_main or not function.result or is_helper:
        return False
    try:
        arguments = function.arguments(signature)
    except InputError:
        return False
    return all(
        one.shape != ("number" if isinstance(argument.like, list) else "container")
        or isinstance(argument.like, str)
        for argument, one in zip(arguments, function.parameters, strict=True)
    )
