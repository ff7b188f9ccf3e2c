"""What is said about a run as a whole."""

import re
from collections.abc import Sequence
from dataclasses import replace

from visualizer.base.clipping import clipped
from visualizer.base.messages import Message, Words, counted, msg
from visualizer.base.numbers import ABOUT, with_minus
from visualizer.teaching.explanation import Explanation, Headline, Introduction
from visualizer.teaching.program.moves import CAPTIONS
from visualizer.tracing.model import Bits, Dimension, Finding, Recording, Table

INTRODUCTION = Introduction(
    msg("Your Code"), "", msg("A program, and the values that it writes as it runs."), ""
)
NO_TABLE = msg("No table")
STOPPED = msg("The program stopped")
INCOMPLETE = msg("The recording stopped before the program did, so the table is unfinished.")
STILL_RUNNING = msg("Still running: these are the first steps.")
IN_DOUBT = msg("A ? is a value that is unknown: some changes could not be followed.")
_LONGEST_FIGURE, _LONGEST_REMARK, _LONGEST_DECIMAL = 60, 300, 7
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def short_number(text: str) -> str:
    """For a cell: 1000000000 is 10⁹, and a long decimal is rounded and marked so."""
    if power := re.fullmatch(r"(-?)1(0{6,})(\.0)?", text):
        text = f"{power[1]}10{str(len(power[2])).translate(_RAISED)}"
    elif len(text) > _LONGEST_DECIMAL and re.fullmatch(r"-?\d+\.\d+(e[+-]\d+)?", text):
        value = float(text)
        short = f"{value:.4g}" if abs(value) < 1000 or "e" in text else f"{value:.0f}"
        text = ABOUT * (float(short) != value) + short
    return with_minus(text.replace("inf", "∞"))


def short_numbers(text: str) -> str:
    """The same for each number of a pair or a list that holds nothing else."""
    if not re.fullmatch(r"[(\[][-+\d.,einf ()\[\]]{1,200}", text):
        return text
    return re.sub(r"[-+\d.einf]+", lambda found: short_number(found[0]), text)


def tamed(words: Words) -> Words:
    """Words from a run, where an exception's text can be anything at all."""
    if isinstance(words, str):
        return clipped(words, _LONGEST_REMARK)
    if isinstance(words, tuple):
        return tuple(map(tamed, words))
    arguments = words.arguments.items()
    return replace(
        words,
        arguments={name: tamed(one) if isinstance(one, str | Message) else one for name, one in arguments},
    )


def headline(recording: Recording, table: Table | None = None) -> Headline:
    if recording.is_early:
        return Headline("…", STILL_RUNNING)
    if recording.answer is None:
        return Headline("—", msg("The program did not finish."))
    if not recording.answer:
        return Headline("—", msg("The program printed nothing."))
    count = recording.answer.count("\n") + 1
    meaning = msg("is what the program gives") if count == 1 else msg("on {lines:,} lines", lines=count)
    if table is not None and (fraction := table.as_fraction(recording.answer)) != recording.answer:
        meaning = msg("is {fraction} modulo {prime}", fraction=fraction, prime=str(table.modulus))
    return Headline(clipped(recording.answer, _LONGEST_FIGURE), meaning)


def headline_without_memo(recording: Recording) -> Headline:
    if not recording.answer:
        return headline(recording)
    return Headline(clipped(recording.answer, _LONGEST_FIGURE), msg("is what it gives without its memo"))


def warning(finding: Finding) -> Message:
    if finding.line is None:
        return msg("Warning: {message}", message=tamed(finding.message))
    return msg("Warning, line {line}: {message}", line=finding.line, message=tamed(finding.message))


def notices(recording: Recording) -> list[Words]:
    """What a reader should know before trusting the table."""
    is_explained = recording.complete or recording.error or recording.is_early
    unfinished = [] if is_explained or not recording.tables else [INCOMPLETE]
    return [*map(warning, recording.warnings), *unfinished]


def before_the_first_step(table: Table, recording: Recording) -> Explanation:
    if table.calls is not None:
        sentence = msg("Nothing has been called yet. Each call is a step, and so is each return.")
    elif not (recording.complete or recording.error):  # The count would not be the program's.
        sentence = msg("Each change to {name} is a step.", name=table.name)
    elif len(table.step_ends) < len(table):
        sentence = counted(
            "The program changes {name} in {count:,} step.",
            "The program changes {name} in {count:,} steps. Some of them change many cells at once.",
            len(table.step_ends),
            name=table.name,
        )
    elif len(table):
        sentence = counted(
            "The program writes to {name} {count:,} time.",
            "The program writes to {name} {count:,} times, and each write is a step.",
            len(table),
            name=table.name,
        )
    else:
        sentence = msg("The program never writes to {name}.", name=table.name)
    return Explanation(msg("Before the first step"), sentence)


def without_a_table(recording: Recording) -> Explanation:
    if recording.is_early:
        return Explanation(NO_TABLE, msg("There are no cells to show."))
    usual = msg("The program filled no list, dictionary, array or cache that could be shown as a table.")
    return Explanation(NO_TABLE, tamed(tuple(recording.notes)) or usual)


def table_caption(table: Table) -> Words:
    """What the axes stand for."""
    walks: list[Words] = [IN_DOUBT] * table.is_in_doubt
    walks += [
        msg("Beside each {index} is its item of {input}.", index=name, input=over)
        for name, over in dict.fromkeys((one.name, one.walks_over) for one in table.dimensions)
        if name and over and table.states is None
    ]
    walks += [_about_mask(one.name, one.bits) for one in table.dimensions if one.bits]
    walks += [
        msg("{sign} is {name}.", sign=with_minus("-" * (number < 0)) + "∞", name=name)
        for name, number in table.limits.items()
    ]
    if table.in_fractions:
        walks.insert(0, msg("Fractions modulo {prime}.", prime=str(table.modulus)))
    size = _size(table.shape[table.unrolled :])
    if table.declared_shape and table.states is None:
        walks.insert(0, msg("Cropped to {size}, of {whole}.", size=size, whole=_size(table.declared_shape)))
    if table.nature and not table.rolls:
        return (CAPTIONS[table.nature], *walks)
    if table.nature:
        walks.insert(0, CAPTIONS[table.nature])
    if table.states is not None:
        count = len(table.states)
        return (counted("{count:,} state.", "{count:,} states, a row for each.", count), *walks)
    if table.unrolled:
        passes = (
            msg("Unrolled: a row for each pass.")
            if len(table.shape) < 3
            else msg("Unrolled: a slice for each pass.")
        )
        return (passes, *walks)
    if table.rolls:
        return (msg("As it really is: each pass writes over the last."), *walks)
    if table.declared_shape:
        return tuple(walks)
    return (counted("{size} cell.", "{size} cells.", max(table.shape), size=size), *walks)


def _about_mask(name: str, bits: Bits) -> Message:
    if bits.of:
        return msg("{mask} is a bit mask: in braces is each {item} whose bit is 1.", mask=name, item=bits.of)
    return msg("{mask} is a bit mask: in braces are the bits that are 1, from the right.", mask=name)


def _size(shape: Sequence[int]) -> str:
    return " × ".join(f"{length:,}" for length in shape)


def key_text(dimension: Dimension, index: int) -> str:
    return clipped(dimension.spelt(dimension.keys[index]), 60)


def slice_title(table: Table, dimensions: Sequence[Dimension], leading: Sequence[int]) -> str:
    """Such as dp, k = 2, or dp[i][j][0]. The `dimensions` that number the slices come first."""
    if table.slices_by_last and not dimensions[0].name:
        indices = [*(one.name or "·" for one in dimensions[1:]), key_text(dimensions[0], leading[0])]
        return table.name + "".join(f"[{index}]" for index in indices)
    return ", ".join([table.name, *map(_fixed_index, dimensions, leading)])


def slice_items(dimensions: Sequence[Dimension], leading: Sequence[int]) -> tuple[Words, ...]:
    """The parts of the input that a slice stands for."""
    masks = tuple(
        msg("{binary} in binary, which picks {items}.", binary=one.bits.binary[at], items=one.bits.picks[at])
        for one, at in zip(dimensions, leading, strict=False)
        if one.bits
    )
    return masks + tuple(
        msg("For the value {item} in {input}.", input=one.walks_over, item=clipped(one.items[index], 20))
        if one.walks_over
        else msg("For the value {item} in the input.", item=clipped(one.items[index], 20))
        for one, index in zip(dimensions, leading, strict=False)
        if one.items and one.items[index]
    )


def _fixed_index(dimension: Dimension, index: int) -> str:
    key = key_text(dimension, index)
    return f"{dimension.name} = {key}" if dimension.name else f"[{key}]"


def call_tally(calls: int, hits: int) -> Message:
    return msg("Calls so far: {calls:,}. Memo hits: {hits:,}.", calls=calls, hits=hits)
