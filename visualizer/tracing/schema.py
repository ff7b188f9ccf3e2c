"""What the child and the parent agree on: the places in a program that log, and the codes of values."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

# An event is three words: its site with a container's number above it, a key and a value.
SITE_BITS = 24

# Sites that are no place in the program. The value of WRAP to LOST is the site that they are about.
# A CAST comes before a write that stores something other than its expression's value.
# After a LOST, changes to a container go unseen. END is the last event of a run.
NOWHERE, WRAP, MISS, CAST, LOST, END, LEAVE = range(7)

# An integer is its own code. Any other value is a tag and a number, in a stretch that programs do not use.
CODED = -0x5A3C9E17 << 32
SINGLE, FLOAT, STRING, TUPLE, CONTAINER, BIG, OTHER, FROZEN, UNCODED = (
    CODED + (tag << 32) for tag in range(9)
)
# GONE is written to a cell that is removed. FROZEN and DOUBTFUL are never logged: the analysis makes them.
NONE, FALSE, TRUE, UNKNOWN, GONE, DOUBTFUL = range(SINGLE, SINGLE + 6)

LIST, DICT, ARRAY = range(3)


class SiteKind:
    MARK = 0
    # Parts of an expression.
    FORMULA = 1  # operators round other parts; it logs nothing
    BRANCH = 2  # a if test else b; it logs nothing
    LOGIC = 3  # and, or; it logs nothing
    READ = 4
    ROW = 5  # the dp[i] of dp[i][j], logged only when it changes
    SPAN = 6  # a slice, or the whole of a list
    NAME = 7
    VALUE = 8  # an operand, an argument, or something that is not looked into
    CALL = 9
    CHOICE = 10  # min(a, b)
    FOLD = 11  # min, max, sum, any or all of one sequence
    ITEM = 12
    KEY = 13  # of an item of a dictionary
    BUILT = 14  # what the items made
    # What a statement does.
    WRITE = 15
    BIND = 16
    TEST = 17
    LOOP = 18  # one turn; it binds the first of the loop's variables
    ENTER = 19
    RETURN = 20
    OUTPUT = 21


class Index(NamedTuple):
    """What the source says of one index."""

    text: str
    name: str  # with `offset`, if it is a name plus a constant
    offset: int
    loops: Sequence[int]  # those that it changes with
    counted: bool  # it comes from counters alone, not from the input's items
    cyclic: bool  # as in i % 2
    from_end: bool  # as in -1 or ~i


class Walk(NamedTuple):
    """A variable that indexes something, as i does in `s[i - 1]`."""

    function: int
    loops: Sequence[int]
    counter: str
    offset: int
    variable: str
    name: str


class Site:
    """Other sites are given by number, and NOWHERE is none."""

    kind = SiteKind.MARK
    line = 0
    statement = 0
    function = NOWHERE  # the ENTER of the function that it is in
    floating = False  # it may run in the middle of another statement
    loops: Sequence[int] = ()
    guards: Sequence[int] = ()  # the tests that lead here
    text = ""
    pieces: Sequence[str] = ()  # of a formula, round its parts
    parts: Sequence[int] = ()
    # A name, or the name that is subscripted.
    name = ""
    variable = ""
    local = False
    # A subscript.
    row = NOWHERE
    indices: Sequence[Index] = ()
    own_indices = 0  # how many of them are its own, if the others are those of a row that it names
    shown = False  # it is only printed
    # An assignment.
    relaxes = NOWHERE  # the test of `if better: best = ...`
    reduces = False  # as in dp[i] %= m
    bulk = False  # it writes many cells, as in dp[1:] = ... or dp += [...]
    at_once = False  # its many cells are one step, having no working each
    changes = False  # what it writes was found by comparing, as for dp.sort(); `parts` went into all of it
    remakes = False  # it writes every cell of a new container, as in dp = sorted(dp)
    in_order = False  # of a VALUE: it is a copy of its part, cell for cell
    unpacks: int | None = None  # which part of the value it takes
    copies = ""  # the variable that the value is a copy of
    uses: Sequence[int] = ()  # the NAMEs in its line that an outer loop assigns, such as an item's weight
    twin = NOWHERE  # the cell of `x = dp[i] = ...`
    # A loop's variable: the span that it walks, how many turns late, and the variable that has its key.
    source = NOWHERE
    shift = 0
    backward = False
    keyed_by = NOWHERE
    drawn_from = NOWHERE  # or else the VALUE that it goes over, as in `for v in (dp[i], dp[j])`
    # A loop, a function or an item.
    binds: Sequence[int] = ()
    owner = NOWHERE  # the BUILT of an item, the CALL of an argument, or the ENTER of a parameter
    cached = False
    defaults: Sequence[str] = ()  # of a function's parameters, as source
    keywords: Sequence[str] = ()  # of a call's arguments

    def __init__(self, **fields: Any) -> None:
        vars(self).update(fields)
