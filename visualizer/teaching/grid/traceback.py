"""A grid's traceback and the walk along its path, in words and formulas."""

from collections.abc import Mapping, Sequence

from visualizer.base.formula import (
    INPUT_GRID,
    NO_FORMULA,
    BestOf,
    Formula,
    FormulaLine,
    Leaf,
    LineRole,
    TableCell,
    joined,
    nodes,
    result_line,
    values_line,
)
from visualizer.base.messages import Message, Words, counted, msg
from visualizer.base.numbers import cell_name, elided, number
from visualizer.solver.grid.problem import Board, Move, Path
from visualizer.solver.grid.table import GridTable
from visualizer.solver.trace import Array, Cell
from visualizer.teaching.explanation import Explanation
from visualizer.teaching.grid.catalogue import table_text, text_of
from visualizer.teaching.grid.steps import explain_cell
from visualizer.teaching.phrases import DIRECTIONS, SIDES

_LONGEST_COUNT = 12


def explain_choice(
    table: GridTable, cell: Cell, sources: Sequence[Cell], counts: Mapping[Cell, int], passed: int
) -> Explanation:
    """Why the traceback goes from a cell to its `sources`, having `passed` some cells without a step.

    `counts` gives the paths between the base case and each of these cells, if they are being counted.
    """
    opening: Words = ""
    if cell == table.answer_cell:
        opening = msg("The table is full. To find the path, start at the answer.")
    elif passed:
        opening = counted(
            "We follow the choices through {count:,} more cell.",
            "We follow the choices through {count:,} more cells.",
            passed,
        )
    title = msg("Traceback at {cell}", cell=cell_name(cell))
    if not sources:
        return Explanation(title, (opening, _arrival(table, counts.get(table.answer_cell, 1))))
    working = explain_cell(table, cell).formula
    choice = _choice_in(working)
    lines = [values_line(choice, "")] if choice else []
    reason = _reason(table, cell, sources) if choice else ""
    split: Words = ""
    if len(sources) > 1 and counts:
        lines.append(_count_line(table, cell, sources, counts))
        split = _split(table, cell, sources, counts)
    elif len(sources) == 1:
        if not choice:
            source = TableCell(table.method.name, sources[0])
            lines.append(values_line(Leaf(_value(table, sources[0]), cell=source), ""))
        way = _way(table, cell, sources[0])
        lines.append(FormulaLine(LineRole.RESULT, way, ""))
        reason = reason or _only_way(table, cell, sources[0])
    elif not choice:
        reason = msg("Several neighbours have paths, so the paths fork here.")
    target = msg("{cell} came from", cell=working.lines[0].expression)
    return Explanation(title, (opening, reason, split), Formula.of(target, *lines))


def _choice_in(formula: Formula) -> BestOf | None:
    """The innermost min or max, which is among the neighbours. A table that only counts has none."""
    choices = [node for node in nodes(formula.expression or "") if isinstance(node, BestOf)]
    return choices[-1] if choices else None


def _value(table: GridTable, cell: Cell) -> str:
    entry = table.entry(cell)
    assert entry is not None
    return elided(entry[0])


def _side(cell: Cell, source: Cell) -> Message:
    return SIDES[Move.between(cell, source)]


def _way(table: GridTable, cell: Cell, source: Cell) -> Message:
    if table.method.forward:
        return msg("so step back to {cell}", cell=cell_name(source))
    return msg("so go {way}", way=DIRECTIONS[Move.between(cell, source)])


def _reason(table: GridTable, cell: Cell, sources: Sequence[Cell]) -> Words:
    value, best, side = _value(table, cell), _value(table, sources[0]), _side(cell, sources[0])
    question = msg("Where did this {value} come from?", value=value)
    working = table.working(cell)
    if len(sources) > 1:
        return question, msg("Its neighbours tie on {best}, so the path forks.", best=best)
    if table_text(table).discards:
        return question, msg("From {side}: that is the one path that this cell kept.", side=side)
    if len(working.chosen) > 1:
        return question, msg("Its neighbours tie on {best}, and we take {side}.", best=best, side=side)
    if len(working.usable) == 1:
        return question, msg("From the {best} in {side}: there was no other choice.", best=best, side=side)
    others = [elided(entry[0]) for neighbour, entry in working.usable if not neighbour.chosen]
    beaten = others[0] if len(others) == 1 else msg("{one} and {other}", one=others[0], other=others[1])
    return question, msg(
        "From the {best} in {side}, which beat {beaten}.", best=best, side=side, beaten=beaten
    )


def _only_way(table: GridTable, cell: Cell, source: Cell) -> Message:
    if table.method.forward:
        return msg("Every path to this cell comes through {side}.", side=_side(cell, source))
    return msg("Every path from this cell goes through {side}.", side=_side(cell, source))


def _count_line(
    table: GridTable, cell: Cell, sources: Sequence[Cell], counts: Mapping[Cell, int]
) -> FormulaLine:
    field = table.method.recurrence.count_field

    def leaf(one: Cell) -> Leaf:
        text = elided(counts[one], _LONGEST_COUNT)
        return (
            Leaf(text)
            if field is None
            else Leaf(text, cell=TableCell(table.method.name, (*one,)), field=field)
        )

    parts = joined(" + ", *map(leaf, sources))
    total = elided(counts[cell], _LONGEST_COUNT)
    if table.method.forward:
        return values_line(msg("paths to here: {parts} = {total}", parts=parts, total=total), "")
    return values_line(msg("paths from here: {parts} = {total}", parts=parts, total=total), "")


def _split(table: GridTable, cell: Cell, sources: Sequence[Cell], counts: Mapping[Cell, int]) -> Message:
    first, *others = (
        msg("{count} through {side}", count=elided(counts[one], _LONGEST_COUNT), side=_side(cell, one))
        for one in sources
    )
    for other in others:
        first = msg("{one}, {other}", one=first, other=other)
    total = elided(counts[cell], _LONGEST_COUNT)
    if table.method.forward:
        return msg("The {total} paths to this cell split: {parts}.", total=total, parts=first)
    return msg("The {total} paths from this cell split: {parts}.", total=total, parts=first)


def _arrival(table: GridTable, total: int) -> Words:
    here = msg("We are back at the start.") if table.method.forward else msg("We have reached the goal.")
    if total == 1:
        return here, msg("This is the base case, so the path is complete.")
    return here, msg("Every branch ends here, and that makes {total} paths in all.", total=elided(total))


WITHOUT_A_TABLE = Explanation(
    msg("No traceback"), msg("With no table, its path is the one that it has walked.")
)


def explain_listed(title: Words, moves: str, path: Path, before: Path | None, more: int) -> Explanation:
    """One of the paths that are shown in turn. `more` is how many will not be."""
    if before is None:
        sentence = msg("Take one branch at each fork, and you have a path. Here is the first.")
    else:
        fork = next(
            here for here, ours, theirs in zip(path, path[1:], before[1:], strict=False) if ours != theirs
        )
        sentence = msg("This one leaves the last path at {cell}, by another branch.", cell=cell_name(fork))
    rest = counted(
        "There is {paths} more like it.", "There are {paths} more like it.", more, paths=elided(more)
    )
    return Explanation(title, (sentence, rest if more else ""), Formula.of(moves))


NO_PATH_FOUND = Explanation(msg("The result"), msg("No path leads from the start to the goal."))


def conclusion(answer: Words, name: Message, moves: str, worth: Words) -> Explanation:
    """The answer, and the path called `name` that was walked. `worth` is what that path achieves."""
    return Explanation(
        msg("The result"),
        (
            msg("The answer is {answer}.", answer=answer),
            msg("The table gave the answer, and its choices gave the path."),
            msg("This path {worth}.", worth=worth) if worth else "",
        ),
        _path_formula(name, moves),
    )


def verdict(given: int, right: int, moves: str, right_moves: str) -> Explanation:
    """On a wrong method, whose path needs the `given` health where a best path needs the `right` one."""
    formula = _path_formula(msg("The path that the wrong method picks"), moves)
    if given == right:
        luck = msg(
            "The right answer is also {right}, but only by luck: on other grids this method fails.",
            right=right,
        )
        return Explanation(msg("Right by luck"), luck, formula)
    sentence = (
        msg("The right answer is {right}, not {given}.", right=right, given=given),
        msg("The path shown survives only if it sets out with {given}.", given=given),
        msg("The path {moves} needs just {right}.", moves=right_moves, right=right),
    )
    return Explanation(msg("The method is wrong"), sentence, formula)


def _path_formula(name: Message, moves: str) -> Formula:
    return Formula.of(name, FormulaLine(LineRole.RESULT, moves, "")) if moves else NO_FORMULA


def explain_walk(
    board: Board, path: Path, carried: Array | None, since: int, at: int, wrong: bool
) -> Explanation:
    """The walk from the path's cell `since`, which is -1 before the start, to its cell `at`.

    `carried` is what the walker sets out with, and then what it has after each cell.
    """
    running, cell = text_of(board.problem).running, path[at]
    title = msg("The walk, at {cell}", cell=cell_name(cell))
    arrives = at == len(path) - 1
    if since < 0:
        move = msg("Now walk the path, from the start.")
    elif at - since == 1:
        move = msg("Step {way}.", way=DIRECTIONS[Move.between(path[since], cell)])
    else:
        move = msg("Walk on for {moves:,} moves.", moves=at - since)
    if running is None or carried is None:
        return Explanation(
            title, (move, msg("That is the goal, in {moves:,} moves.", moves=at) if arrives else "")
        )
    start, before, after = carried.item(0), carried.item(since + 1), carried.item(at + 1)
    change, single = after - before, at - since == 1
    term = Leaf(number(change), cell=TableCell(INPUT_GRID, cell) if single else None)
    formula = Formula.of(
        running.name, values_line(joined(" + ", Leaf(number(before)), term)), result_line(number(after))
    )
    setting_out: Words = ""
    if start and not at:
        setting_out = (
            msg("Set out with {start}, which is enough for the best path.", start=start)
            if wrong
            else msg("Set out with {start}, the answer.", start=start)
        )
    ending: Words = ""
    if start and after < 1:
        ending = msg("It has run out: {start} is not enough for this path.", start=start)
    elif arrives and wrong and not start:
        ending = msg("That is the goal, with {total}.", total=number(after))
    elif arrives and wrong:
        ending = msg("That is the goal. On this grid, the wrong method happens to pick a good path.")
    elif arrives and start:
        ending = msg("That is the goal. The lowest on the way was {lowest}.", lowest=int(carried.min()))
    elif arrives:
        ending = msg("That is the goal, and {total} is just what the table said.", total=number(after))
    return Explanation(
        title, (move, setting_out, _effect(change, after, single, bool(start)), ending), formula
    )


def _effect(change: int, after: int, single: bool, is_health: bool) -> Message:
    now = number(after)
    if not single:
        return msg("These cells add up to {change}, which makes {now}.", change=number(change), now=now)
    if not change:
        return msg("This cell changes nothing.")
    if change < 0 and is_health:
        return msg("This cell takes {loss}, which leaves {now}.", loss=-change, now=now)
    return msg("This cell adds {change}, which makes {now}.", change=number(change), now=now)
