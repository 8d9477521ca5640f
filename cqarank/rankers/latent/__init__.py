"""Rankers that learn a space of meanings from unlabelled text."""
