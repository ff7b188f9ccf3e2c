"""Check My Solution: why a program that the judge failed is wrong."""
