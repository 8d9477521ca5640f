"""Finding where two questions fill one role with values that exclude each other."""
