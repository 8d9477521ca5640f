"""The search's compiled loops. Only a search imports them, and with them numba."""
