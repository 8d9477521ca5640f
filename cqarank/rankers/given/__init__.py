"""Rankers that pass on what came with the input."""
