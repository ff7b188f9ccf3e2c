"""A problem's constraints as rules: reading them, and trying, making and shrinking inputs within them."""

from visualizer.judge.rules.building import MOST_VALUES
from visualizer.judge.rules.evaluation import Values
from visualizer.judge.rules.making import Made, check_agreement, exceeds_cap, made_inputs
from visualizer.judge.rules.model import Reading, Rules, size_of
from visualizer.judge.rules.notation import ANY_ORDER
from visualizer.judge.rules.reading import read_rules, tolerance_in
from visualizer.judge.rules.shrinking import simplifiers

__all__ = [
    "ANY_ORDER",
    "MOST_VALUES",
    "Made",
    "Reading",
    "Rules",
    "Values",
    "check_agreement",
    "exceeds_cap",
    "made_inputs",
    "read_rules",
    "simplifiers",
    "size_of",
    "tolerance_in",
]
