"""Sugoroku: two players race to a goal with dice."""
