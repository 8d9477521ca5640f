"""The atomic rankers, one module each."""
