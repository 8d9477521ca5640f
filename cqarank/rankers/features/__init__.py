"""Rankers of a pair's surface features."""
