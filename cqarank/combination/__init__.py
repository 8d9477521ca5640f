"""Rankers made of other rankers, and the search for the best of them."""
