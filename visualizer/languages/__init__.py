"""Each language outlines a source, builds it, and runs it plain or recorded."""
