"""The Learn activities that only a grid has, and the grid's side of Practise."""
