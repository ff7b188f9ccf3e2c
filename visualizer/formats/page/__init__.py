"""A problem's page, as it is copied or saved from a judge."""

from visualizer.formats.page.examples import check_example_count, examples_in
from visualizer.formats.page.formulas import plain_formula
from visualizer.formats.page.reading import MOST_PAGE, check_rule_count, is_page, read_page
from visualizer.solver.program.page import Example, Page

__all__ = [
    "MOST_PAGE",
    "Example",
    "Page",
    "check_example_count",
    "check_rule_count",
    "examples_in",
    "is_page",
    "plain_formula",
    "read_page",
]
