"""Hands a submission to its language, and a Spec's cases to the program that is built."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from visualizer.base.progress import Progress, unwatched
from visualizer.judge.layouts import LayoutFinder
from visualizer.judge.model import TIME_LIMIT, Input, InputForm
from visualizer.judge.output import ProgramOutput
from visualizer.judge.spec import Spec
from visualizer.languages.harness import Executable
from visualizer.languages.model import Argument, Invocation, Response, Submission
from visualizer.languages.registry import toolchain


@contextmanager
def ready(
    spec: Spec, submission: Submission, time_limit: float = TIME_LIMIT, progress: Progress = unwatched
) -> Iterator["Runner"]:
    """Builds the submission, or raises InputError. Leaving the `with` ends every process that it started."""
    build = toolchain(submission.language).build
    with build(submission, spec.signature, time_limit, progress) as executable:
        yield Runner(spec, executable, progress)


class _CallForm(NamedTuple):
    spec: Spec
    arguments: Sequence[Argument]

    @property
    def given(self) -> list[str]:
        return [one.name for one in self.arguments]

    def text(self, case: Input) -> str:
        return self.spec.call_text(case, self.arguments)


class Runner:
    def __init__(self, spec: Spec, executable: Executable, progress: Progress) -> None:
        """Runs a whole program on a few cases, to find its layout."""
        self.executable = executable
        self.is_function = executable.arguments is not None  # If not, each case costs a process.
        self.form: InputForm
        self._read_output: Callable[[str], Response] | None = None
        if executable.arguments is not None:
            self.form = _CallForm(spec, executable.arguments)
        else:
            with executable.session() as server:
                finder = LayoutFinder(
                    lambda layout: [(case, spec.expected(case) or "") for case in spec.probes(layout)],
                    spec.agrees,
                    lambda stdin: server.respond(Invocation(stdin), progress),
                )
                self.form = spec.layout_for(executable.submission.source, finder)
                if spec.probes(self.form):
                    place, is_pair = finder.place(self.form), finder.is_pair(self.form)
                    self._read_output = lambda printed: ProgramOutput(printed, is_pair).response(place)
        self.spec = spec.narrowed_to(self.form)
        self.may_overflow: Callable[[Input], bool] = self.spec.may_overflow

    @contextmanager
    def session(
        self, progress: Progress, time_limit: float | None = None, *, reloads: bool = False
    ) -> Iterator[Callable[[Input], Response]]:
        """Lends what runs a case. A function's cases share one process, which is replaced after a crash."""
        with self.executable.session(time_limit) as server:
            yield lambda case: self._read(
                server.respond(self._invocation(case)._replace(reloads=reloads), progress)
            )

    def together(self, cases: Iterable[Input], progress: Progress) -> Iterator[Response]:
        """Runs the cases in one session."""
        with self.session(progress) as respond:
            yield from map(respond, cases)

    def alone(self, case: Input, progress: Progress) -> Response:
        """Runs the case in a fresh process."""
        with self.executable.session() as server:
            return self._read(server.respond_alone(self._invocation(case), progress))

    def _invocation(self, case: Input) -> Invocation:
        if self.executable.arguments is None:
            return Invocation(self.form.text(case))
        values = self.spec.values(case)
        given = [values[one.name] for one in self.executable.arguments]
        return Invocation(values=given, may_overflow=partial(self.may_overflow, case))

    def _read(self, response: Response) -> Response:
        """Picks a whole program's answer out of all that it printed."""
        if response.kind != "answered" or self._read_output is None:
            return response
        read = self._read_output(response.got or "")
        return response._replace(kind=read.kind, got=read.got, extra=read.extra)
