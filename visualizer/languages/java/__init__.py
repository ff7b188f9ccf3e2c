"""Java: reading a program, and building it."""
