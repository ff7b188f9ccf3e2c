"""Why a program that the judge failed is wrong."""
