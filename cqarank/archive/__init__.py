"""A forum's whole archive: the store, retrieval and asking."""
