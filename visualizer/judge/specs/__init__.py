"""The Specs of the built-in problems. Nothing else in the judge names a problem."""
