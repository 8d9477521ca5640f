"""Normalising, tokenising and analysing Arabic and English."""
