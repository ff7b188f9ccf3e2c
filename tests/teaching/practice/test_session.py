"""Practice on a run that is no grid: named cells that hold text, one of them written twice."""

from visualizer.base.messages import say
from visualizer.teaching.practice.exercise import Exercise, Question, Tone
from visualizer.teaching.practice.session import HowAnswered, Practice


class Longest(Exercise):
    WRITES = (("best", "a", [], []), ("word", "abc", [], []), ("best", "abc", ["best", "word"], ["word"]))

    def __init__(self):
        self.step, self.left, self.held = -1, len(self.WRITES), {}
        self.advance()

    def advance(self):
        self.step += 1
        self.cell, self._value, self._reads, self._winners = self.WRITES[self.step]

    def fill(self):
        self.held[self.cell] = self._value
        self.left -= 1

    def reads(self):
        return self._reads

    def winners(self):
        return self._winners

    def value(self):
        return repr(self._value)

    def accepts(self, claim):
        return claim == self._value

    def name(self, cell):
        return cell

    def hint(self, question):
        return "Take the longer."


def test_a_cell_is_asked_about_each_time_that_it_is_written():
    practice = Practice(Longest())
    for cell, value in ("best", "a"), ("word", "abc"):
        practice.pick(cell)
        practice.claim(value)
    practice.pick("best")
    assert (say(practice.prompt()), practice.step) == ("Which cells does best read?", 2)
    practice.pick("best")
    assert say(practice.reply.words) == "Yes, it reads best. There is more."
    practice.pick("word")
    practice.claim("abc")
    assert say(practice.reply.words) == "Right. best = 'abc'."
    practice.pick("best")
    assert (practice.question, practice.reply.refused) == (Question.CHOICE, "best")
    practice.pick("word")
    assert say(practice.reply.words) == "Right. best built on word."
    assert (practice.question, practice.step) == (None, None)
    assert practice.exercise.held == {"best": "abc", "word": "abc"}
    assert practice.results == {HowAnswered.UNAIDED: 7, HowAnswered.HELPED: 1}


def test_wrong_answers_hints_and_solutions_need_no_diagnoses():
    practice = Practice(Longest())
    practice.pick("word")
    assert (practice.reply.tone, say(practice.reply.words)) == (Tone.WRONG, "Not quite.")
    practice.show()
    assert say(practice.reply.words) == "It is the turn of best."
    practice.claim(7)
    assert say(practice.reply.words) == "Not quite. Try again, or take a hint."
    practice.hint()
    assert say(practice.reply.words) == "Take the longer."
    assert (practice.left, practice.mistakes) == (3, {})
