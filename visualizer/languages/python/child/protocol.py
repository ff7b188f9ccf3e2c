"""What passes between the application and the child: files in one folder, which no print can reach."""

from typing import TypedDict

FILENAME = "<program>"  # as tracebacks name the user's source

TASK = "task"  # to the child: a Task, marshalled
INPUT = "input"  # to the child: the program's standard input
REPORT = "report.json"  # how the program ended
STUCK = "stuck.txt"  # the stack, on request or after a crash

# For a server, which runs many cases. INPUT holds the next one: for a function, marshalled arguments.
SERVE = "serve"  # the argument that starts one
REUSE = "reuse"  # a further argument: a script may run again in its process, if its reply says "reusable"
RUN, FORGET = b"r", b"f"  # orders, on its standard input: run INPUT; give the next case a fresh process
RELOAD = b"l"  # in place of a later RUN: a function's program is first loaded again, in the same process
STOP = "stop"  # to the child: once this exists, it replies with the line that it is on
REPLIES = "replies"  # a line of JSON when it is ready, and one for each case
OUTPUT = "output"  # what a script printed


class Call(TypedDict):
    owner: str | None
    name: str
    takes_self: bool
    ordered: list[str]  # the parameters that can be given by position
    arguments: dict[str, object]
    nodes: dict[str, str]  # the parameters that are a TreeNode or a ListNode
    in_place: bool  # It is declared to return nothing, so a judge looks at its first argument.


class Task(TypedDict):
    source: str
    call: Call | None  # None for a script
