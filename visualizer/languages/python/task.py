"""Decides how a program is to be run. All that can be refused is refused here, before anything runs."""

import ast
import re

from visualizer.base.messages import Message
from visualizer.languages.arguments import Header, arguments_for, as_a_judge_sends, input_text
from visualizer.languages.following import UNREAD_INPUT
from visualizer.languages.model import EntryCall, Heading
from visualizer.languages.python.child.protocol import Call, Task
from visualizer.languages.python.dialects import old_division
from visualizer.languages.python.entry import EntryPoint, entries_in, entry_of, reads_input
from visualizer.languages.python.source import parsed
from visualizer.solver.program.program import Program


def task_of(program: Program) -> tuple[Task, bytes, list[Message]]:
    """Returns the child's task, its standard input, and notes for the user."""
    source = parsed(program.source)
    text = input_text(program.input)
    has_input = bool(text.strip())
    entry = entry_of(source.tree, has_input, program.function)
    remarks = [remark] if (remark := old_division(source.tree)) else []
    if entry is not None:
        names, takes_rest = [one.arg for one in entry.parameters], bool(entry.function.args.vararg)
        arguments, notes = arguments_for(Header(entry.name, names, entry.required, takes_rest), text)
        return {"source": source.text, "call": call_of(entry, arguments)}, b"", notes + remarks
    unread = has_input and not reads_input(source.tree.body)
    notes = [UNREAD_INPUT] if unread else []
    return {"source": source.text, "call": None}, as_a_judge_sends(text), notes + remarks


def planned_call(program: Program) -> EntryCall | None:
    call = task_of(program)[0]["call"]
    return EntryCall(call["name"], call["arguments"]) if call else None


def entry_name(program: Program) -> str | None:
    entry = entry_of(parsed(program.source).tree, bool(program.input.strip()), program.function)
    return entry.name if entry else None


def headings(program: Program) -> list[Heading]:
    found = []
    for entry in entries_in(parsed(program.source).tree):
        taken = [one for one in entry.parameters if one.arg in entry.required] or entry.parameters
        types = [ast.unparse(one.annotation) if one.annotation else "" for one in taken]
        found.append(Heading(entry.name, [one.arg for one in taken], entry.owner, types))
    return found


def call_of(entry: EntryPoint, arguments: dict[str, object]) -> Call:
    return {
        "owner": entry.owner,
        "name": entry.name,
        "takes_self": entry.takes_self,
        "ordered": [one.arg for one in entry.parameters if one not in entry.function.args.kwonlyargs],
        "arguments": arguments,
        "nodes": {one.arg: kind for one in entry.parameters if (kind := _node_kind(entry, one))},
        "in_place": isinstance(returns := entry.function.returns, ast.Constant) and returns.value is None,
    }


def _node_kind(entry: EntryPoint, parameter: ast.arg) -> str | None:
    """Returns "TreeNode" or "ListNode" for a parameter of such a type, which LeetCode shows as a list."""
    if parameter.annotation:
        declared = ast.unparse(parameter.annotation)
    elif typed := re.search(rf":type {parameter.arg}:(.*)", ast.get_docstring(entry.function) or ""):
        declared = typed[1]
    else:  # LeetCode goes by its own heading, in which a `root` is always a tree.
        is_listed = re.search(r"\broot\[|len\(root\)|\bin root\b", ast.unparse(entry.function))
        return "TreeNode" if parameter.arg == "root" and not is_listed else None
    found = re.fullmatch(r"[ '\"]*(?:Optional\[)?['\"]?(TreeNode|ListNode)\b.*", declared)
    return found[1] if found else None
