"""What there is to say about sugoroku."""
