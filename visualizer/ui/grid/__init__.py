"""A grid problem's tab: the editor, the table and the paths."""
