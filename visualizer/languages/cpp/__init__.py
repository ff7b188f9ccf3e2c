"""C++: reading a program, and building it."""
