"""Each language outlines a source, builds it, and runs it plain or recorded. None knows a problem."""

# In a whole program's output: the line of the program that prints what follows. Python's child needs it too.
LINE_MARK = "\x01{}\x02"
ESCAPED_LINE_MARK = r"\001{}\002"  # as a string of C++ or Java spells it
