"""What answers warn against: roles.py reads the words, and reading.py judges them."""
