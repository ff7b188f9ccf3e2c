"""DP Visualizer. `visualizer.solver` is the public library; the other packages are internal."""

__version__ = "1.2.0"
