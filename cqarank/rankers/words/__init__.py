"""Rankers that match the query's words."""
