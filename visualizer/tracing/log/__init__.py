"""Reads the log that the child hands over: its events, its values, and where each value came from."""
