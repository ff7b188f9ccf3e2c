"""Writes scenes, charts and results to files. One module a format."""
