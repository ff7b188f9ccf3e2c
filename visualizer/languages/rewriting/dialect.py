"""What a language tells the rewriter: how to read its nodes, and how to write each hook.

A language subclasses `rewriter.Rewriter`, which is a `Dialect`. The rewriter makes the sites and decides what
is logged. A hook is given texts that are already rewritten, and must evaluate each once, in the language's
own order, and keep its type. Line breaks that a hook drops are put back after it.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from tree_sitter import Node

from visualizer.tracing.schema import NOWHERE


class Subscript(NamedTuple):
    container: Node
    key: Node
    brackets: tuple[str, str] = ("[", "]")


class Call(NamedTuple):
    name: str  # its last word
    owner: Node | None  # the `dp` of dp.size()
    arguments: Sequence[Node]


class Field(NamedTuple):
    owner: Node
    name: str


class Function(NamedTuple):
    """A function, a method, or a lambda with a block."""

    name: str
    parameters: Sequence[Node]  # their names
    body: Node
    returns: str  # its type, or "" if the source does not say


class Declarator(NamedTuple):
    node: Node  # all of `dp[5] = {1}`
    name: Node
    value: Node | None


class Each(NamedTuple):
    """A loop over a container's items."""

    names: Sequence[Node]
    over: Node


class Assignment(NamedTuple):
    node: Node
    site: int  # a WRITE or a BIND. The site after it is for whatever else turns out to have changed
    sign: str  # "=", "+=", "++" and so on
    value: str  # "" for ++ and --
    old: int = NOWHERE  # unless the sign is "=", the READ or NAME at which to log what the target held
    overflow: int = NOWHERE  # for a sign that adds, subtracts or multiplies
    old_field: int = NOWHERE  # for `dp[i].first += x`, the READ of the field. `old` is that of the cell


class Dialect(ABC):
    BLOCKS: ClassVar[Sequence[str]]  # the types of the nodes that hold statements
    PURE: ClassVar[frozenset[str]]  # library functions that are shown as operators, such as abs

    # Reading. Each gives None for a node of any other kind.

    @abstractmethod
    def as_subscript(self, node: Node) -> Subscript | None: ...

    @abstractmethod
    def as_call(self, node: Node) -> Call | None: ...

    @abstractmethod
    def as_field(self, node: Node) -> Field | None: ...

    @abstractmethod
    def place_of_field(self, node: Node) -> int | None:
        """For the `dp[i].second` of a cell that is logged as a TUPLE, which part of that it is."""

    @abstractmethod
    def as_function(self, node: Node) -> Function | None: ...

    @abstractmethod
    def as_declaration(self, node: Node) -> Sequence[Declarator] | None:
        """Of variables, whether local, global or members."""

    @abstractmethod
    def as_each(self, node: Node) -> Each | None: ...

    @abstractmethod
    def lambda_parameters(self, node: Node) -> Sequence[Node] | None:
        """The names, for a lambda that is no `Function`."""

    @abstractmethod
    def is_output(self, node: Node) -> bool: ...

    @abstractmethod
    def is_left_alone(self, node: Node) -> bool:
        """Whether nothing in it may be rewritten, as in a case's label or a sizeof."""

    @abstractmethod
    def can_note(self, node: Node) -> bool:
        """Whether a hook can go round it, as none can round a lambda or a list in braces."""

    # Hooks that are expressions.

    @abstractmethod
    def note(self, site: int, value: str) -> str:
        """Logs the value, and is it."""

    @abstractmethod
    def test(self, site: int, condition: str, node: Node) -> str:
        """Logs TRUE or FALSE, and is that."""

    @abstractmethod
    def read(self, site: int, container: str, key: str, node: Node) -> str:
        """For a READ or a ROW. It logs a MISS if the key is out of range."""

    @abstractmethod
    def read_field(self, site: int, cell: str, node: Node) -> str:
        """For the READ of a field that has a `place_of_field`."""

    @abstractmethod
    def whole(self, site: int, container: str) -> str:
        """Logs a SPAN of all its cells, and is the container."""

    @abstractmethod
    def choose(self, site: int, options: Sequence[str], node: Node) -> str:
        """For the call of a min or a max."""

    @abstractmethod
    def operate(self, overflow: int, left: str, sign: str, right: str) -> str:
        """For +, - and *. It logs only if the result does not fit."""

    @abstractmethod
    def write(self, assignment: Assignment, container: str, key: str) -> str: ...

    @abstractmethod
    def bind(self, assignment: Assignment, variable: str) -> str:
        """The variable's text has no side effects, and may be repeated."""

    @abstractmethod
    def library_call(self, node: Node, texts: dict[Node, str], parts: list[int]) -> str:
        """For code that is not rewritten, which may change what it is given: see `change_site`.

        `texts` has the rewritten owner and arguments, and `parts` their sites.
        """

    # Hooks that are statements.

    @abstractmethod
    def declare(self, node: Node, declarators: Sequence[tuple[Declarator, str, int]]) -> str:
        """Each has its rewritten text, and a BIND to log before the next is evaluated."""

    @abstractmethod
    def turn(self, site: int, variables: Sequence[str]) -> str:
        """Begins a loop's body. The variables' sites are in a row, and with none the LOOP logs 0."""

    @abstractmethod
    def frame(self, site: int, function: Function, body: str, ending: int) -> str:
        """A function's new body, with braces, from the old one's insides.

        It logs the ENTER and the parameters, whose sites follow that one, and LEAVE however it is left.
        `ending` is the RETURN at which to log NONE if it runs off its end.
        """

    @abstractmethod
    def give_back(self, site: int, value: Node | None, text: str) -> str:
        """A whole `return` statement, which logs the value as the caller gets it, or else NONE."""
