"""What answers warn against or advise: roles.py spells them, and reading.py applies patterns.py."""
