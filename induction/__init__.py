"""Unsupervised role induction (Lang 2011)."""
