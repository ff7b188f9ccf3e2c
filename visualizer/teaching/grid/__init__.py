"""What there is to say about a grid problem."""
