"""Rewrites a C-like program so that it logs as `tracing.schema` describes. Every line keeps its number."""
