"""Finding what answers warn against or advise.

roles.py encodes each word as a letter, patterns.py has regular expressions over those letters, and
reading.py applies them.
"""
