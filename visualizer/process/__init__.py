"""Runs a command in a child process within limits, and leaves nothing behind."""
