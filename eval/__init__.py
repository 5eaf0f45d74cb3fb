"""Scorers and significance tests. `experiments` holds what is behind the figures in the docs."""
