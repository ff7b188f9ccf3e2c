"""Names a mistake, from a table, a verdict or a run. The known mistakes are in `problems`."""
