"""Compare a Printout."""
