"""What answers warn against or recommend: roles.py reads the words, and reading.py judges them."""
