"""Each grid problem's own words, in a module of its name."""
