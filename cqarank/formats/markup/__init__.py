"""Turning HTML, BBCode and Markdown into the text that a reader sees."""
