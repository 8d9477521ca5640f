"""Rankers that read term lists and question-type rules."""
