"""What there is to say about each problem: steps in words, listings, examples and practice."""
