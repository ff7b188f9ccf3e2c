"""Runs a user's generator, and records or replays what `random` tells it.

A choice is a whole number, and 0 is the plainest: the value nearest to zero, or the first item.
"""

import io
import random
import sys
import traceback
from contextlib import redirect_stdout
from functools import cache

FILENAME = "<generator>"
STEPS = 2**53  # of random()
Random = random.Random
real_below, real_range, real_fraction = Random._randbelow, Random.randrange, Random.random
made, waiting = [], []
compiled = cache(compile)


def chosen(drawn, lowest, highest):
    """Returns the next choice to replay. Past the last one, the generator's own chance goes on."""
    choice = min(max(waiting.pop(), lowest), highest) if waiting else drawn
    made.append(choice)
    return choice


def below(self, count):
    return chosen(real_below(self, count), 0, count - 1)


def in_range(self, start, stop=None, step=1):
    if not (type(start) is type(stop) is int and start < stop and step == 1):
        return real_range(self, start, stop, step) if stop is not None else real_range(self, start)
    plainest = min(max(0, start), stop - 1)
    drawn = start + real_below(self, stop - start)
    return plainest + chosen(drawn - plainest, start - plainest, stop - 1 - plainest)


def fraction(self):
    return chosen(int(real_fraction(self) * STEPS), 0, STEPS - 1) / STEPS


Random._randbelow, Random.randrange, Random.random = below, in_range, fraction
random.randrange, random.random = random._inst.randrange, random._inst.random


def generate(source, seed, choices):
    """Returns what it printed, its choices, and any error with its line."""
    made[:], waiting[:] = [], reversed(choices or [])
    sys.argv[:] = ["generator.py", str(seed)]
    random.seed(seed)  # for one that forgets to
    printed, error, line = io.BytesIO(), "", None
    with redirect_stdout(io.TextIOWrapper(printed, "utf-8", write_through=True)):
        try:
            exec(compiled(source, FILENAME, "exec"), {"__name__": "__main__"})
        except BaseException as raised:
            if not isinstance(raised, SystemExit) or raised.code:
                error = f"{type(raised).__name__}: {raised}"
                frames = traceback.extract_tb(raised.__traceback__)
                line = next((one.lineno for one in reversed(frames) if one.filename == FILENAME), None)
        return printed.getvalue().decode(errors="replace"), made, error, line
