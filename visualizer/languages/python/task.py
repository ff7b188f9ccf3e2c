"""Decides how a program is to be run. All that can be refused is refused here, before anything runs."""

import ast
import re

from visualizer.base.messages import InputError, Message, msg
from visualizer.languages.python.arguments import arguments_for
from visualizer.languages.python.child.protocol import Call, Task
from visualizer.languages.python.dialects import old_division
from visualizer.languages.python.entry import EntryPoint, entry_of, reads_input
from visualizer.languages.python.source import parsed
from visualizer.languages.source import PLAIN, plain_lines
from visualizer.solver.program.program import Program

MOST_INPUT = 16 * 2**20


def check_input_size(size: int) -> None:
    if size > MOST_INPUT:
        raise InputError(msg("The program's input is larger than {most} MiB.", most=MOST_INPUT // 2**20))


def task_of(program: Program) -> tuple[Task, bytes, list[Message]]:
    """Returns the child's task, its standard input, and notes for the user."""
    source = parsed(program.source)
    check_input_size(len(program.input))
    text = "\n".join(plain_lines(program.input))
    has_input = bool(text.strip())
    entry = entry_of(source.tree, has_input, program.function)
    remarks = [remark] if (remark := old_division(source.tree)) else []
    if entry is not None:
        arguments, notes = arguments_for(entry, text)
        return {"source": source.text, "call": call_of(entry, arguments)}, b"", notes + remarks
    unread = has_input and not reads_input(source.tree.body)
    notes = [msg("The program does not seem to read its input.")] if unread else []
    return {"source": source.text, "call": None}, _as_a_judge_sends(text), notes + remarks


def is_script(program: Program) -> bool:
    return entry_of(parsed(program.source).tree, bool(program.input.strip()), program.function) is None


def call_of(entry: EntryPoint, arguments: dict[str, object]) -> Call:
    return {
        "owner": entry.owner,
        "name": entry.name,
        "takes_self": entry.takes_self,
        "ordered": [one.arg for one in entry.parameters if one not in entry.function.args.kwonlyargs],
        "arguments": arguments,
        "nodes": {one.arg: kind for one in entry.parameters if (kind := _node_kind(entry, one))},
    }


def _node_kind(entry: EntryPoint, parameter: ast.arg) -> str | None:
    """Returns "TreeNode" or "ListNode" for a parameter of such a type, which LeetCode shows as a list."""
    if parameter.annotation:
        declared = ast.unparse(parameter.annotation)
    elif typed := re.search(rf":type {parameter.arg}:(.*)", ast.get_docstring(entry.function) or ""):
        declared = typed[1]
    else:
        return None
    found = re.fullmatch(r"[ '\"]*(?:Optional\[)?['\"]?(TreeNode|ListNode)\b.*", declared)
    return found[1] if found else None


def _as_a_judge_sends(text: str) -> bytes:
    """Returns standard input. The last line is ended too, as `readline()[:-1]` counts on that."""
    if fenced := re.fullmatch(r"\s*```\w*\n(.*?)```\s*", text, re.DOTALL):
        text = fenced[1]
    text = text.translate(PLAIN)
    return (text if text.endswith("\n") or not text else text + "\n").encode(errors="replace")
