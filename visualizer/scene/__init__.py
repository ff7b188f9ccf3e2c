"""What to show, apart from how it is painted. One module builds the scenes of one mode."""
