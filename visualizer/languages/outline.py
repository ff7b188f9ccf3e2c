"""The functions of a C++ or Java program, and which of them a judge would call. It is read, never run."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from visualizer.base.messages import InputError, msg
from visualizer.languages.model import Argument, Signature
from visualizer.languages.source import SeveralEntries

ParameterShape: TypeAlias = Literal["number", "container", "unknown"]


class Parameter(NamedTuple):
    type: str  # without `const`, `final` or `&`
    name: str
    shape: ParameterShape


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

    def arguments(self, signature: Signature) -> Sequence[Argument]:
        return signature.arguments_of(self.name, [one.name for one in self.parameters])

    def calls(self, other: "Function") -> bool:
        return self is not other and other.name in self.callees


class Outline(NamedTuple):
    functions: list[Function]
    reads_input: bool

    @property
    def main(self) -> Function | None:
        mains = [one for one in self.functions if one.name == "main"]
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
    fitting = [one for one in fitting if "Solution" in one.scopes] or fitting
    fitting = [one for one in fitting if not one.is_private] or fitting
    fitting = [one for one in fitting if not any(other.calls(one) for other in fitting)] or fitting
    if len(labels := list(dict.fromkeys(one.label for one in fitting))) > 1:
        names = [one.name for one in fitting]
        raise SeveralEntries(names if len(set(names)) == len(names) else labels)
    return min(fitting, key=lambda one: len(one.parameters), default=None)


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
    if function.name == "main" or not function.may_answer:
        return False
    try:
        arguments = function.arguments(signature)
    except InputError:
        return False
    return all(
        one.shape != ("container" if argument.type == "int" else "number")
        for argument, one in zip(arguments, function.parameters, strict=True)
    )
