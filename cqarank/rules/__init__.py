"""The rule language: loading, matching and explaining."""
