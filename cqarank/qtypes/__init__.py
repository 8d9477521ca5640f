"""Learned question and answer types."""
