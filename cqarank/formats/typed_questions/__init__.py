"""Questions with their types, and hierarchies of types."""
