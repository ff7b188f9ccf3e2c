"""A run of a user's program, in words."""
