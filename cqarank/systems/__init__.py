"""Building the system that ranks: from a preset, a recipe, some rankers or a saved model."""
