"""What users do with a whole forum: index it, ask it, update it and check it."""
