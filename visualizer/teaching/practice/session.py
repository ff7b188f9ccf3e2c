"""Filling a table by answering questions: which cell is next, what it reads, its value, and its choice."""

from collections import Counter
from enum import Enum, auto
from typing import Generic

from visualizer.base.messages import Message, Words, counted, msg
from visualizer.teaching.phrases import shortened
from visualizer.teaching.practice.exercise import AnyCell, Exercise, NamedMistake, Question, Reply, Tone


class HowAnswered(Enum):
    UNAIDED = auto()
    HELPED = auto()  # after a hint or a wrong try
    SHOWN = auto()
    UNANSWERED = auto()  # after a hint or a wrong try, and still open or passed over


class Practice(Generic[AnyCell]):
    def __init__(self, exercise: Exercise[AnyCell], *, values_only: bool = False) -> None:
        self.exercise, self.values_only = exercise, values_only
        self.results: Counter[HowAnswered] = Counter()
        self.mistakes: Counter[NamedMistake] = Counter()
        self.slips: dict[AnyCell, None] = {}  # the cells at which a try was wrong, in order
        self.question: Question | None = None  # None at the end
        self.reply, self.hinted, self._result = Reply(), False, HowAnswered.UNAIDED
        self._stopped_at: Question | None = None
        self.last: AnyCell | None = None  # the cell that was finished last
        self._begin_a_cell()

    @property
    def cell(self) -> AnyCell:
        return self.exercise.cell

    @property
    def left(self) -> int:
        return self.exercise.left

    @property
    def step(self) -> int | None:
        """Where the player would stand now; None for the finished table."""
        return self.exercise.step if self.left else None

    def count_on_from(self, earlier: "Practice[AnyCell]") -> None:
        """Its slips stay behind, being cells of another table."""
        self.results += earlier.results
        self.mistakes += earlier.mistakes

    def prompt(self) -> Message:
        if self.question is None:
            return msg("Your tally") if self.left else msg("The table is full")
        name = self.exercise.title()
        return {
            Question.NEXT: msg("Which cell gets its value next?"),
            Question.READS: msg("Which cells does {name} read?", name=name),
            Question.VALUE: msg("What is {name}?", name=name),
            Question.CHOICE: msg("Which neighbour did {name} build on?", name=name),
        }[self.question]

    def pick(self, cell: AnyCell) -> None:
        question, exercise = self.question, self.exercise
        if question is None or question is Question.VALUE:
            return
        if question is Question.READS and cell in exercise.reads():
            self._find(cell)
        elif (question is Question.NEXT and cell == self.cell) or (
            question is Question.CHOICE and cell in exercise.winners()
        ):
            self._pass()
        elif cell != self.cell or cell in exercise.reads():
            self.reply = reply = exercise.judge(question, cell)
            if reply.tone is Tone.RIGHT:
                self._pass(reply.words)
            elif reply.tone is Tone.WRONG:
                self._fail(reply.words, cell)

    def claim(self, claim: object) -> None:
        assert self.question is Question.VALUE
        if self.exercise.accepts(claim):
            self._pass(self.exercise.equation())
            return
        mistake, words = self.exercise.diagnose(claim)
        self.mistakes.update([mistake] if mistake else [])
        self._fail(words)

    def hint(self) -> None:
        assert self.question is not None
        self._count_as_helped()
        self.hinted = True
        self.reply = Reply(self.exercise.hint(self.question))

    def show(self) -> None:
        assert self.question is not None
        self._pass(shown=True)

    def stop(self) -> None:
        self._stopped_at = self.question or self._stopped_at
        self.question, self.reply = None, Reply()

    def go_on(self) -> None:
        """After `stop`, or a change of `values_only`. No question is asked afresh, so none counts twice."""
        self.question = question = self.question or self._stopped_at
        self.reply, self._stopped_at = Reply(), None
        if question and not self._applies(question):
            self._move_past(question)

    def _count_as_helped(self) -> None:
        """At once, so that the tally is true while the question is open."""
        if self._result is HowAnswered.UNAIDED:
            self._result = HowAnswered.HELPED
            self.results[HowAnswered.UNANSWERED] += 1

    def _begin_a_cell(self) -> None:
        self.found: list[AnyCell] = []  # the cells that are known to be read
        self._ask_one_of(*(Question if self.left else ()))

    def _ask_one_of(self, *candidates: Question) -> None:
        self._result, self.hinted = HowAnswered.UNAIDED, False
        self.question = next(filter(self._applies, candidates), None)
        if self.question in (Question.VALUE, Question.CHOICE):
            self.found = list(self.exercise.reads())

    def _applies(self, question: Question) -> bool:
        if self.values_only or question is Question.VALUE:
            return question is Question.VALUE
        if question is Question.CHOICE:
            return bool(self.exercise.winners())
        return question is Question.NEXT or bool(self.exercise.reads())

    def _pass(self, words: Words = "", *, shown: bool = False) -> None:
        """With no words, the reply is the solution."""
        assert self.question is not None
        words = words or self.exercise.solution(self.question)
        if self._result is HowAnswered.HELPED:
            self.results -= Counter([HowAnswered.UNANSWERED])
        self.results[HowAnswered.SHOWN if shown else self._result] += 1
        self.reply = Reply(words) if shown else Reply((msg("Right."), words), Tone.RIGHT)
        if self.question is Question.VALUE:
            self.exercise.fill()
        told_all = shown and self.question is Question.VALUE  # The working names the choice too.
        self._move_past(Question.CHOICE if told_all else self.question)

    def _move_past(self, question: Question) -> None:
        self._ask_one_of(*(later for later in Question if later > question))
        if self.question is None:
            self.last = self.cell
            if self.left:
                self.exercise.advance()
            self._begin_a_cell()

    def _fail(self, words: Words, cell: AnyCell | None = None) -> None:
        self._count_as_helped()
        self.slips[self.cell] = None
        self.reply = Reply((msg("Not quite."), words), Tone.WRONG, cell)

    def _find(self, read: AnyCell) -> None:
        wanted = list(self.exercise.reads())
        self.found = [other for other in wanted if other in (read, *self.found)]
        self.reply = Reply(
            msg("Yes, it reads {cell}. There is more.", cell=self.exercise.name(read)), Tone.RIGHT
        )
        if self.found == wanted:
            self._pass()


def score_line(practice: Practice[AnyCell]) -> Message:
    results = practice.results
    return msg(
        "Right first time: {right:,} of {asked:,}.", right=results[HowAnswered.UNAIDED], asked=results.total()
    )


def tally(practice: Practice[AnyCell]) -> list[Message]:
    """A line each."""
    unanswered = practice.results[HowAnswered.UNANSWERED]
    slips = [practice.exercise.name(cell) for cell in practice.slips]
    return [
        score_line(practice),
        msg("After a hint or another try: {count:,}.", count=practice.results[HowAnswered.HELPED]),
        msg("Shown to you: {count:,}.", count=practice.results[HowAnswered.SHOWN]),
        *([msg("Tried but not answered: {count:,}.", count=unanswered)] if unanswered else []),
        *([msg("Wrong tries at: {cells}.", cells=shortened(slips, ", ", 24))] if slips else []),
        *(
            counted("Once: {mistake}.", "{count:,} times: {mistake}.", times, mistake=mistake.name)
            for mistake, times in practice.mistakes.most_common()
        ),
    ]
