"""Python: reading a program, and running it plain or recorded."""
