"""What a run of a user's program leaves behind. The layers above read nothing else of the recorder."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple, Protocol, TypeAlias

from visualizer.base.formula import NO_FORMULA, Formula
from visualizer.base.messages import Words
from visualizer.solver.trace import Array
from visualizer.tracing.schema import Nature as Nature

# A cell, by its place along each axis, from 0. `Table.keys` gives the program's own keys.
Place: TypeAlias = tuple[int, ...]
Region: TypeAlias = tuple[int | slice, ...]  # one for each axis, as in NumPy


class Bits(NamedTuple):
    """What each place of an axis means, if its keys are bit masks."""

    binary: Sequence[str]
    picks: Sequence[str]  # what the bits that are 1 stand for, such as {3,5}
    of: str  # which those are in the program, such as nums[j] or j; "" if they are only the bits' places


class Dimension(NamedTuple):
    name: str  # the program's own name for the index, or ""
    keys: Sequence[object]  # what the program indexes each place with
    items: Sequence[str] = ()  # the part of the input that each place stands for, or ""
    walks_over: str = ""  # the name of that input
    spelt: Callable[[object], str] = repr  # a key, as the program's language writes it
    item_name: str = ""  # how the program reaches an item, such as w[i - 1]
    bits: Bits | None = None


class Foreign(NamedTuple):
    """A cell of another table, such as the input grid."""

    table: str
    place: Place


class Overshoot(NamedTuple):
    """An index that missed: one step outside the table or, if it wrapped round, where it really read."""

    table: str
    place: Place
    text: str  # such as dp[i - 1], with i - 1 = -1
    key: int | None = None  # the index itself, which the place cannot tell


class Flaw(Enum):
    OVERFLOW = auto()  # Its value did not fit in its type.
    UNSET = auto()  # It was read before anything had written it.


@dataclass(frozen=True)
class Write:
    place: Place
    value: int  # an id, for `Values`
    line: int
    reads: tuple[Place, ...]
    tests: tuple[Place, ...]
    chosen: tuple[Place, ...]
    foreign: tuple[Foreign, ...] = ()
    working: Formula = (
        NO_FORMULA  # dp[3][4] = max(dp[2][4], dp[3][3]) = max(2, 1) = 2. Some have fewer lines.
    )
    variables: tuple[tuple[str, str], ...] = ()  # the loop variables or the arguments, outermost first
    wrapped: tuple[Overshoot, ...] = ()
    spellings: tuple[tuple[Place, str], ...] = ()  # the program's names for cells, where two lists take turns
    contested: bool = False  # A min, a max or a comparison had a say in which of its reads it took.
    removed: bool = False
    by_comparison: bool = False  # It has no working: all that is known is that its line changed the cell.
    fills: bool = False  # It is one of many that only fill the table with a constant.
    fresh: tuple[Place, ...] = ()  # its reads of other cells that this pass over the same list has written
    faults: tuple[Words, ...] = ()  # what overflowed, and what it read that nothing had written


class Refusal(NamedTuple):
    """A test that kept the program from a write to a cell."""

    time: int  # on the clock of `Table.time_of`
    line: int
    working: str  # with the numbers put in, as far as they are known; "" if it cannot be shown
    outcome: str  # as the language writes it
    variables: tuple[tuple[str, str], ...]
    skips_a_loop: bool  # It skipped many writes, of which the cell's may have been one.


class Unreached(NamedTuple):
    """A loop whose counter never had the value that a line needs in order to write a cell."""

    line: int
    counter: str
    needed: int
    span: tuple[int, int] | None  # the least and the greatest that it had, if the loop made any turn
    given: tuple[tuple[str, str], ...]  # the outer counters that the cell fixes


class End(Enum):
    FRONT = auto()
    BACK = auto()
    TOP = auto()


class Items(NamedTuple):
    first: Sequence[str]
    total: int


class Move(NamedTuple):
    """What one step does to a set, a deque, a heap or a bitset. The items of a bitset are places."""

    holder: str  # such as `seen`, or `jumps[3]` in a table of sets
    entered: Items
    left: Items
    end: End | None = None  # where, if that can be told
    is_idle: bool = False  # The member was there already.


class Lists(NamedTuple):
    """A list of cells for each of some writes, one after another."""

    counts: Array
    places: Array  # a row for each cell


class Batch(NamedTuple):
    """The cells of many writes as arrays, with a row or an item for each write. See `Write`."""

    places: Array
    values: Array
    lines: Array
    removed: Array
    reads: Lists
    tests: Lists
    chosen: Lists


class Values(Protocol):
    """Every value that a cell ever held, by id."""

    @property
    def numbers(self) -> Array:
        """As floats, for shading; NaN for one that is no number, and infinite for a limit such as INT_MAX."""

    def text(self, value: int) -> str:
        """As the program's language writes it."""

    def json(self, value: int) -> object: ...


class State(NamedTuple):
    values: Array  # ids; NOTHING or ABSENT where there is none
    written: Array  # False where a cell still has the value that it was made with


NOTHING, ABSENT = -1, -2  # a cell that has no value yet; a place where there is never a cell


class Update(NamedTuple):
    """What a call does besides returning, as in `best = max(best, left + right)`."""

    time: int  # the first beginning or return of a call by which it has been made
    working: Formula
    is_cell: bool  # of a list or a dictionary, and not a variable


class Visits(Protocol):
    """The tree that a recursion goes down, with its nodes in preorder, and what each call does there."""

    @property
    def parents(self) -> Array:
        """For each node; -1 for a root."""

    @property
    def sides(self) -> Array:
        """For each node: -1 for a left child, 1 for a right one, and otherwise 0."""

    @property
    def nodes(self) -> Array:
        """For each call, its node or, if it is for an empty child, the node that lacks it. -1 if unknown."""

    @property
    def is_empty(self) -> Array:
        """For each call, whether it is for an empty child."""

    @property
    def empty_sides(self) -> Array:
        """For each call for an empty child, which side that is on. 0 for any other, and if it is unknown."""

    @property
    def returns_values(self) -> bool: ...

    @property
    def further_names(self) -> Sequence[str]:
        """Of the parameters that vary, apart from the node and its parent."""

    def name(self, node: int) -> str:
        """Its path, or a vertex's number."""

    def value(self, node: int) -> str: ...

    def further(self, call: int) -> Sequence[str]: ...

    def arithmetic(self, call: int) -> str:
        """What it returned, worked out with numbers, or ""."""

    @property
    def items_used(self) -> Mapping[int, Collection[int]] | None:
        """For the calls that the answer rests on, which items of their results. None if that is not known."""

    def updates(self, call: int) -> Sequence[Update]:
        """The last few."""


class CallLog(Protocol):
    """A recursion's calls in the order in which they began, as arrays. Time counts beginnings and returns."""

    @property
    def function(self) -> str: ...

    @property
    def cached(self) -> bool:
        """Whether the function is under a cache decorator."""

    @property
    def hits_stand_for_calls(self) -> bool:
        """Whether it has a memo, without which each hit would do just what the same call did before."""

    @property
    def answered_by(self) -> Array:
        """The call that made the entry of a hand-written memo which answered each, or -1."""

    def asked(self, call: int) -> tuple[str, int]:
        """The name of the memo that answered it, and the line."""

    def differing(self, call: int, other: int) -> list[str]:
        """The parameters in which two calls differ."""

    @property
    def parents(self) -> Array:
        """-1 for an outermost call."""

    @property
    def opened(self) -> Array:
        """The time at which each began, from 1."""

    @property
    def closed(self) -> Array:
        """A hit closes as it opens. One that never returned closes past the end."""

    @property
    def first(self) -> Array:
        """The earliest call with the same arguments."""

    @property
    def hits(self) -> Array:
        """Whether a cache or the function's own memo answered it."""

    @property
    def results(self) -> Array:
        """Ids of values."""

    @property
    def visits(self) -> Visits | None:
        """None unless it goes down a tree."""

    def writes_by(self, time: int) -> int:
        """How many of the table's writes have been made."""

    def clock(self, time: int) -> int:
        """When one of its beginnings and returns was, on the clock of `Table.time_of`."""

    def arguments(self, call: int) -> str: ...

    def place(self, call: int) -> Place | None:
        """The cell that holds its value."""

    def stands_at(self, call: int) -> Place | None:
        """Its place or, for a base case that is never stored, the cell that its arguments would index."""

    def line(self, call: int) -> int:
        """From where it was called."""

    def return_line(self, call: int) -> int | None:
        """Where it ended. None if a cache answered it, or it never returned."""


class Table(Protocol):
    """The touched part of a list, dictionary, array or cached function. No cost depends on the step."""

    @property
    def name(self) -> str: ...

    @property
    def nature(self) -> Nature:
        """Whether its innermost containers are sets, deques, heaps or bitsets."""

    @property
    def dimensions(self) -> Sequence[Dimension]:
        """If it is unrolled, the passes come first."""

    @property
    def shape(self) -> tuple[int, ...]: ...

    @property
    def declared_shape(self) -> tuple[int, ...] | None:
        """Its whole size, if it is a list or an array of which only the part that was used is shown."""

    @property
    def slices_by_last(self) -> bool:
        """Whether its last axis is a short one that numbers slices, as in dp[i][j][2]."""

    @property
    def states(self) -> Array | None:
        """If it has three axes or more and is mostly empty, the places in use: a row for each, in order."""

    @property
    def limits(self) -> Mapping[str, int]:
        """The numbers in its cells that stand for an infinity, by their names, such as INT_MAX."""

    @property
    def modulus(self) -> int | None:
        """The prime, if its values are residues of small fractions."""

    @property
    def in_fractions(self) -> bool: ...

    @property
    def unrolled(self) -> bool: ...

    @property
    def of_variables(self) -> bool:
        """Whether its cells are the plain variables that a loop carries along."""

    @property
    def rolls(self) -> bool:
        """Whether it can be shown both unrolled and as it really is."""

    @property
    def values(self) -> Values: ...

    @property
    def traceback(self) -> Sequence[Place] | None:
        """One chain of winning choices, from the answer's cell back."""

    @property
    def branches(self) -> Sequence[Array]:
        """The traceback, and then the other winners of its splits, each from the cell where it forks.

        Each has a row for each place.
        """

    @property
    def answer_place(self) -> Place | None: ...

    @property
    def answer_sources(self) -> Sequence[Place]:
        """The cells of an answer made of several, as a sum is. Empty if they are many, or have changed."""

    @property
    def calls(self) -> CallLog | None:
        """Of the recursion that fills it."""

    def __len__(self) -> int:
        """Its writes."""

    @property
    def step_ends(self) -> Sequence[int]:
        """The number of each step's last write. A line such as `dp.sort()` makes many writes in one step."""

    @property
    def is_early(self) -> bool:
        """As for its `Recording`: more writes may be to come than it has."""

    @property
    def is_in_doubt(self) -> bool:
        """Whether some change went unseen, so that cells are unknown at some steps."""

    def step_of(self, number: int) -> range:
        """The writes that make one step with a write."""

    def write(self, number: int) -> Write:
        """From 1."""

    def place_of(self, number: int) -> Place:
        """Of a write."""

    def move(self, number: int) -> Move | None:
        """Of the step that a write is in. None for a plain table, and for a step that replaces items."""

    def ends(self, writes: int) -> Mapping[End, Place]:
        """Of the deque or the heap that was written last."""

    def batch(self, numbers: range) -> Batch:
        """Far quicker than `write` for each."""

    def state(self, writes: int, region: Region) -> State:
        """After so many writes and the rest of their step. The cost depends on the region alone."""

    def state_at(self, writes: int, places: Array) -> State:
        """The same for some places, which have a row each."""

    def as_fraction(self, text: str) -> str:
        """A number as the table would show it: the same, unless it is `in_fractions`."""

    def flaws_after(self, writes: int) -> Mapping[Flaw, Array]:
        """For each kind that it ever has, the cells that have it then, with a row for each."""

    def history(self, place: Place) -> Sequence[int]:
        """The numbers of the writes to a cell."""

    def time_of(self, number: int) -> int:
        """When a write was made, on a clock that the whole run shares."""

    def scope(self, number: int) -> tuple[tuple[str, str], ...]:
        """The variables in scope at a write, with their values, but for lists and what is not known."""

    def refusals(self, place: Place, writes: int | None) -> Sequence[Refusal]:
        """The tests that turned a cell away, before so many writes or else in the whole run."""

    def unreached(self, place: Place) -> Sequence[Unreached]: ...

    def next_write_on(self, line: int, after: int) -> int | None:
        """The number of the first write on a line after so many writes."""

    def prepare_refusals(self) -> None:
        """Does now the slow work of the first call of `refusals`."""

    @property
    def changing_writes(self) -> Sequence[int]:
        """The numbers of those that left their cell with another value. Slow the first time."""

    @property
    def pass_starts(self) -> Sequence[int]:
        """The number of the first write of each pass, or of each turn of the outermost of several loops."""

    @property
    def idle_turns(self) -> Sequence[int]:
        """For each pass, how many turns of its loop follow it that write nothing, and so have no row."""

    def readers(self, place: Place) -> Sequence[Place]: ...

    def keys(self, place: Place) -> list[object]:
        """The cell, as `trace --json` gives it."""

    def cell_name(self, place: Place) -> str:
        """As the program would write it: dp[2][3], go(2, 3) or seen['bab']."""

    def writes_when(self, other: Table, writes: int) -> int:
        """How many of its writes had been made when another table of the run had had so many."""


class Finding(NamedTuple):
    """A warning, or what ended the run."""

    kind: str
    line: int | None
    message: Words
    at: Overshoot | None = None
    write: int | None = None  # of the main table, to jump to
    call: int | None = None  # of the main recursion, if it is about a call that comes after that write


class Outcome(NamedTuple):
    """What a run gave, apart from its tables."""

    answer: str | None
    output: str
    notes: Sequence[Words]
    error: Finding | None
    warnings: Sequence[Finding] = ()


class Recording(Protocol):
    @property
    def answer(self) -> str | None:
        """None if the program did not finish."""

    @property
    def output(self) -> str: ...

    @property
    def notes(self) -> Sequence[Words]:
        """Such as that output was dropped, or why there is no table."""

    @property
    def warnings(self) -> Sequence[Finding]: ...

    @property
    def error(self) -> Finding | None: ...

    @property
    def complete(self) -> bool: ...

    @property
    def is_early(self) -> bool:
        """Whether it is only the start of a run that is under way. It then has no outcome and no warnings."""

    @property
    def tables(self) -> Sequence[str]:
        """The most interesting first."""

    @property
    def main(self) -> str | None: ...

    @property
    def calls(self) -> CallLog | None:
        """Of the main recursion, which need have no table."""

    @property
    def values(self) -> Values: ...

    def table(self, name: str, unrolled: bool = True, fractions: bool = False) -> Table:
        """Slow the first time, so ask off the UI thread."""

    def next_run_of(self, line: int, after: int) -> int | None:
        """When a line is next seen to run, on the clock of `Table.time_of`."""

    def infinity(self, spelt: Collection[float], given: Collection[float]) -> Finding | None:
        """Of one that reaches the answer. It needs the large numbers of the source, and of the input."""

    def warned(self, warning: Finding) -> Recording:
        """The same run, with a warning that only other runs could show."""

    @property
    def without_memo(self) -> Recording | None:
        """A whole run with the memo off, where this one cannot tell what that would do."""

    def beside(self, without_memo: Recording) -> Recording: ...
