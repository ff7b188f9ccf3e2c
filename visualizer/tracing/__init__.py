"""From the log of a run, in any language, to its tables, calls and working."""
