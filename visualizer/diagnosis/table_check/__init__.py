"""Check My Table."""
