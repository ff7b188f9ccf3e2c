"""What the judge hands to a language, and what comes back."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple

from visualizer.base.messages import InputError, Words, msg
from visualizer.solver.program.recognising import Language


class Submission(NamedTuple):
    source: str  # exactly as it was submitted
    language: Language
    function: str | None = None  # the entry, where there are several


class Heading(NamedTuple):
    """A function as it is declared."""

    name: str
    parameters: Sequence[str]  # those that must be given
    owner: str | None  # its class
    types: Sequence[str]  # of the parameters, as they are written. Empty where none is.


class Argument(NamedTuple):
    """One value of a problem's input."""

    name: str  # the problem's name for it, which need not be the parameter's
    # Any value of its kind, such as [[0]]. A real one is converted by its parameter's declared type, so this
    # only rules out a function that cannot take it, and gives a C++ template its types.
    like: object


class Signature(NamedTuple):
    """How a judge calls a solution. It is all that a language is told of a problem."""

    problem: Words  # its name, for messages
    methods: tuple[str, ...]  # the names that the judge prescribes
    usage: Words  # the usual parameters, such as "(grid) / (m, n)"
    # From the names of a function's parameters, what each is given. Another count means that it does not fit.
    bind: Callable[[Sequence[str]], Sequence[Argument]]
    has_any_result: bool = False  # Otherwise a function that returns a truth, or nothing, is only a helper.

    def arguments_of(self, function: str, parameters: Sequence[str]) -> Sequence[Argument]:
        """Returns an argument for each parameter. Raises InputError if the function does not fit."""
        arguments = self.bind(parameters)
        if len(arguments) != len(parameters):
            raise InputError(
                msg(
                    "“{name}” takes ({taken}), but a solution to {problem} takes {wanted}.",
                    name=function,
                    taken=", ".join(parameters),
                    problem=self.problem,
                    wanted=self.usage,
                )
            )
        return arguments


class Invocation(NamedTuple):
    """One case, as a program is given it."""

    stdin: str = ""  # of a whole program
    values: Sequence[Any] = ()  # of a function's arguments, as numbers, strings and lists
    # Asked after a signed overflow: whether it should wrap round, and not count as a crash.
    may_overflow: Callable[[], bool] = bool
    reloads: bool = False  # whether a Python function must find nothing that its earlier cases left


class EntryCall(NamedTuple):
    """The call that a run makes."""

    name: str
    arguments: dict[str, object]  # by parameter


class Branch(NamedTuple):
    """The condition of an `if` in a function, or one of those that its "and" and "or" join."""

    function: str  # the name that it calls itself by
    body: str  # of that function
    start: int  # of the condition, in the source's UTF-8
    end: int
    condition: str
    then: str


class Branches(NamedTuple):
    source: str  # cleaned
    found: list[Branch]
    truths: tuple[str, str]  # how the language spells false and true


class Lasting(NamedTuple):
    """A variable that outlives a call: a global, a static, a class's own, or a function's cache."""

    name: str
    line: int
    is_cache: bool = False


class Extra(NamedTuple):
    """The first thing that a whole program printed besides its answer."""

    text: str
    line: int | None  # which printed it


class Response(NamedTuple):
    """What a program did on one case."""

    kind: Literal["answered", "crashed", "slow", "extra-output"]
    got: str | None = None  # from a harness, a function's whole answer as JSON, or what a program printed
    cause: Words = ""  # of a crash, which limit it met, or an overflow on the way to an answer
    line: int | None = None  # in the user's text
    extra: Extra | None = None
    printed: str = ""  # the start of what a function printed, which the judge ignores
