"""Filling a table by answering questions."""
