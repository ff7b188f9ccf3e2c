"""Finds the tables in a log, and shows each at any step."""
