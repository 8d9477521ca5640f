"""Medical term lists, and finding their concepts in text."""
