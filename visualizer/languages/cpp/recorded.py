"""Rewrites a program so that it logs its steps."""

from visualizer.languages.rewriting.rewriter import Rewritten


def recorded(text: str, entry: str) -> Rewritten:
    raise NotImplementedError
