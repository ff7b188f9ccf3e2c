"""Activities that take over a tab: practice, routes, checking a table, wrong methods and lessons."""
