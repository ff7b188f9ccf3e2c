"""The log that a recorded program leaves for `tracing`. Any language can write it.

It is two files in one folder. ARRAYS_FILE holds the arrays of `ARRAYS` end to end, in this machine's byte
order. FACTS_FILE is written last, and appears whole. It is a JSON object:

    lengths    the number of items in each array, by name. One that is left out is empty
    sites      a list of objects with the fields of `Site`. Sites 0 to LEAVE are the fixed ones below
    strings    the texts of STRING values; `bigs` those of BIG in hexadecimal, and `others` those of OTHER
    complete   false if the logging stopped before the program did
    failure    optional: why, if not for the run's length. It is "threads", or else what the recorder raised
    walks      optional: a `Walk` for each subscript by a counter, from which axes get their labels
    missed     optional: true if the last MISS is what ended the run
    nodes      optional: four codes for each node of a binary tree, as it was given to the entry or else as it
               ended: its own, which is an OTHER, its value's, and its left and right children's, or NONE
    entry      optional: the function that was called, with the codes of what it was `given` and `returned`
    spelling   optional: the fields of `Spelling` in which the language differs from Python
    declared   optional: true if arrays are declared with a size and then filled. A table is then cropped to
               the part that was used, filling it is one step, and a MISS is explained with its bounds
    longer     optional: for each array of which only the start is logged, its number and its whole length
    shared     only in an early log: how many items of the run's own `events` come before its own

An *early log* holds the steps so far of a run that goes on. If the run's folder has an EARLY_FOLDER, a
program may leave such logs in that, in folders named 0, 1, 2 and so on.

A *site* is a place in the source. An *event* is one execution of a site, and is three integers:
`site + (container << SITE_BITS)`, a key and a value. `SiteKind` says what those are for each kind. Events
come in order of execution, so an operand's is before that of what uses it. A *container* is a list, a
dictionary or an array, numbered from 1; a table of two dimensions is a container of containers. Keys and
values are *codes*.

`dp[2] = dp[1] + 5`, where `dp` is container 1 and `dp[1]` holds 3, has a READ, a FORMULA and a WRITE as
sites, and logs `(READ site, container 1, key 1, value 3)` and then `(WRITE site, container 1, key 2, value
8)`.

The texts in a site are the program's own, and are only ever shown, but for an index that is plain
arithmetic. All else that is decided from has its own field.
This module imports only the standard library, since Python's child uses it.
"""

from __future__ import annotations

import json
from array import array
from collections.abc import Mapping, Sequence
from enum import IntEnum
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

FACTS_FILE, ARRAYS_FILE = "log.json", "log.bin"
EARLY_FOLDER = "early"
INT8, INT64, FLOAT64 = "b", "q", "d"
ARRAYS = {
    "events": INT64,
    "floats": FLOAT64,  # the values of FLOAT codes
    "tuple_sizes": INT64,  # for each TUPLE code, how many of `tuple_parts` are its own
    "tuple_parts": INT64,
    # An item for each container, from a dummy 0: what it held before its first write, or else at the end.
    # A cell that nothing has initialised holds UNKNOWN here, and a READ of it logs whatever was found there.
    "kinds": INT8,  # LIST, DICT, ARRAY or a `Nature`
    "starts": INT64,  # in `contents`
    "sizes": INT64,
    "key_starts": INT64,  # in `keys`, for a dictionary
    "contents": INT64,
    "keys": INT64,
    # Optional: what the written containers held when the run ended, which reveals a change that was not
    # logged.
    "ended": INT64,  # their numbers
    "ended_sizes": INT64,
    "ended_contents": INT64,
    "ended_keys": INT64,
}
SITE_BITS = 24

# The fixed sites. The value of WRAP to LOST is the site that they are about.
#   WRAP   a negative key, before the access that counts it from the far end
#   MISS   a key that is out of range
#   CAST   before a write that stores something other than its expression's value, and before each of a bulk
#   LOST   changes to the container go unseen from here on
#   END    the last event of a run
#   LEAVE  a function ends, after its RETURN if it had one
NOWHERE, WRAP, MISS, CAST, LOST, END, LEAVE = range(7)

# An integer is its own code. Any other value is a tag and a number, in a stretch that programs do not use.
CODED = -0x5A3C9E17 << 32
# The number of a CHAR is its code point. A pair or a small struct is a TUPLE of its fields.
SINGLE, FLOAT, STRING, TUPLE, CONTAINER, BIG, OTHER, FROZEN, CHAR, UNCODED = (
    CODED + (tag << 32) for tag in range(10)
)
# GONE is written to a cell that is removed. FROZEN and DOUBTFUL are never logged: the analysis makes them.
NONE, FALSE, TRUE, UNKNOWN, GONE, DOUBTFUL = range(SINGLE, SINGLE + 6)

LIST, DICT, ARRAY = range(3)


class Nature(IntEnum):
    """The other kinds of container. Each is logged as a dictionary or as a list is."""

    PLAIN = LIST
    SET = 3  # A dictionary in which each member holds TRUE. A test for a member is a READ if it is there.
    # A dictionary in which an item keeps its key. The first items are 0, 1, 2..., one that is pushed at the
    # back comes after the last, and one at the front before the first. A pop is a READ, and then GONE.
    QUEUE = 4
    # A list, in the order in which it is really kept, with its top first. A push or a pop is one run of
    # changes. The last, where the pushed item came to rest, has its own site, whose part is that item.
    HEAP = 5
    BITS = 6  # a list of FALSE and TRUE, as long as it ever gets


KEYED = (DICT, Nature.SET, Nature.QUEUE)

# A formula as a tree. Each node is one of:
#   None                                               its next part
#   (text, number)                                     a constant, with None if it is no number
#   (pieces, precedence, floors, shapes, arithmetic)   an operator: see `base.formula.Operation`
# `arithmetic` is "add", "subtract", "multiply", "negate", or "" for any other operator.
FormulaShape: TypeAlias = (
    "tuple[str, float | None] | tuple[Sequence[str], int, Sequence[int], Sequence[FormulaShape], str] | None"
)
LONGEST_FORMULA = 120  # letters. A longer one is never shown, so its shape may be its text, as a constant.


class SiteKind:
    """An event's container and key are 0, and its value is that of the site, unless a kind says otherwise."""

    MARK = 0  # It logs nothing.
    # Parts of an expression.
    FORMULA = 1  # a `shape` round `parts`; it logs nothing
    BRANCH = 2  # Its parts are a TEST and the two outcomes; it logs nothing.
    LOGIC = 3  # `text` is "and" or "or"; it logs nothing
    READ = 4  # a container and a key; for a part of a string or a tuple, container 0
    ROW = 5  # as READ, for the dp[i] of dp[i][j]. It may be left out while it repeats its last event
    SPAN = 6  # many cells. The key is a TUPLE of start, stop and step; the value a TUPLE, or UNKNOWN
    NAME = 7  # a variable. In a condition it need not log
    VALUE = 8  # an operand, an argument, or something that is not looked into
    CALL = 9  # of one of the program's functions, after it returns. Its parts are VALUEs
    CHOICE = 10  # `text` is "min" or "max". The key is the winner's place among the parts, or -1.
    # Its `name`, if it has one, is shown instead, as Math.min is.
    FOLD = 11  # `name` is "min", "max", "sum", "any" or "all", of one SPAN or BUILT. The key is as for CHOICE
    ITEM = 12  # of a list that is being built
    KEY = 13  # of an item of a dictionary that is being built
    BUILT = 14  # what the items made: the container, with their number as the key
    # What a statement does. Its one part is the expression.
    WRITE = 15  # a container and a key
    BIND = 16  # a variable or a parameter gets a value
    TEST = 17  # TRUE or FALSE
    LOOP = 18  # one turn. It binds the first of the loop's variables, and a BIND follows for each other
    ENTER = 19  # a function begins. A BIND follows for each parameter
    RETURN = 20
    OUTPUT = 21  # Its parts are printed.
    # Signed arithmetic whose result does not fit, logged before the event of the statement that it is in. The
    # site is `floating`, has that `statement` and `line`, and is no one's part. `text` is the operator, or ""
    # where a value is narrowed. The key is a TUPLE of the operands, and the value the width in bits.
    OVERFLOW = 22


class Form:
    """What a FORMULA is, where that matters."""

    OTHER = 0
    LIST = 1  # Its parts are the items of a pair or a list.
    EITHER = 2  # nothing but bitwise ors
    PRODUCT = 3  # It multiplies one part by another.


class Index(NamedTuple):
    """What the source says of one index."""

    text: str
    name: str  # with `offset`, if it is a name plus a constant
    offset: int
    loops: Sequence[int]  # those that it changes with
    counted: bool  # it comes from counters alone, not from the input's items
    cyclic: bool  # as in i % 2
    from_end: bool  # as in -1 or ~i
    constant: int | None = None  # its value, if it is a plain number
    brackets: Sequence[str] = ("[", "]")  # what stands round it, such as ".get(" and ")"


class Spelling(NamedTuple):
    """How the language writes values and logic."""

    none: str = "None"
    false: str = "False"
    true: str = "True"
    both: str = "and"
    either: str = "or"
    quote: str = "'"  # round a string. A CHAR has single quotes
    tuples: Sequence[str] = ("(", ")")
    lists: Sequence[str] = ("[", "]")
    # The names of numbers that stand for infinity, such as ("INT_MAX", 2147483647).
    limits: Sequence[tuple[str, int]] = ()
    empty_set: str = "{}"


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
    shape: FormulaShape = None  # of a formula, unless it is not looked into
    parts: Sequence[int] = ()
    form = Form.OTHER
    constant = UNKNOWN  # the code of a formula that is a plain integer, a truth value or nothing
    # A name, or the name that is subscripted.
    name = ""
    variable = ""  # the same at every site of one variable, and at no other's
    local = False  # it belongs to the function's own frame
    escapes = False  # the variable may change with no BIND, as through a reference or `cin >> n`
    # The TEST of an `if`.
    branches: Sequence[int] = ()  # the first site of its `else`, and the first after the whole statement
    leaves: Sequence[bool] = ()  # whether each of its two branches ends in a return, a break or a continue
    # A subscript.
    row = NOWHERE
    indices: Sequence[Index] = ()
    own_indices = 0  # how many of them are its own, if the others are those of a row that it names
    sliced = False  # of a SPAN: it takes in only some of the cells
    copies_cell = False  # of a SPAN with a `row`: it copies the whole of the list in that cell
    shown = False  # it is only printed
    # The `first` of dp[i].first. A READ of it has the cell's READ as its `row`, container 0, and the field's
    # place as its key. A WRITE of it logs the cell's whole new TUPLE, and has the place as `field_place`.
    field = ""
    field_place = 0
    # An assignment.
    relaxes = NOWHERE  # the test of `if better: best = ...`
    reduces = False  # as in dp[i] %= m
    bulk = False  # it writes many cells, as in dp[1:] = ... or dp += [...]
    at_once = False  # its many cells are one step, having no working each
    changes = False  # what it writes was found by comparing, as for dp.sort(); `parts` went into all of it
    remakes = False  # it writes every cell of a new container, as in dp = sorted(dp)
    by_method = False  # of `changes`: a method of the variable is called, such as sort
    alters = False  # of `changes`: that method changes even what is no container, such as a set
    takes_item = False  # of a VALUE: it is one of a list's items, as from pop
    in_order = False  # of a VALUE: it is a copy of its part, cell for cell
    unpacks: int | None = None  # which part of the value it takes
    copies = ""  # the variable that the value is a copy of
    uses: Sequence[int] = ()  # the NAMEs in its line that an outer loop assigns, such as an item's weight
    twin = NOWHERE  # the cell of `x = dp[i] = ...`
    # A loop's variable: the span that it walks, how many turns late, and the variable that has its key.
    source = NOWHERE
    shift = 0
    backward = False
    of_copy = False  # It walks a copy of the span, in which only a set's members are still known.
    keyed_by = NOWHERE
    drawn_from = NOWHERE  # or else the VALUE that it goes over, as in `for v in (dp[i], dp[j])`
    # A loop, a function or an item.
    binds: Sequence[int] = ()
    owner = NOWHERE  # the BUILT of an item, the CALL of an argument, or the ENTER of a parameter
    cached = False
    defaults: Sequence[int] = ()  # the codes of a function's parameters' defaults, or UNKNOWN
    keywords: Sequence[str] = ()  # of a call's arguments

    def __init__(self, **fields: Any) -> None:
        vars(self).update(fields)


def write_log(
    folder: Path, facts: dict[str, Any], arrays: Mapping[str, array[Any]], written: int = 0
) -> None:
    """`written` items of the events are in the file already, and `arrays` has the rest."""
    with (folder / ARRAYS_FILE).open("r+b" if written else "wb") as file:
        file.seek(written * arrays["events"].itemsize)
        for name in filter(arrays.__contains__, ARRAYS):
            file.write(arrays[name])
    lengths = {name: len(items) for name, items in arrays.items()}
    lengths["events"] += written
    draft = folder / "log.draft"
    draft.write_bytes(json.dumps({**facts, "lengths": lengths}).encode())
    draft.replace(folder / FACTS_FILE)
