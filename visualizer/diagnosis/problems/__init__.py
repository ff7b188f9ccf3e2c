"""Each problem's known mistakes, in a module of its name. A new diagnosis goes there."""
