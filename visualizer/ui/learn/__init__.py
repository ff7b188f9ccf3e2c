"""Activities that take over a grid problem's tab: practice, routes, checking a table and lessons."""
