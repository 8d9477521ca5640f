"""Thread files and run files, one module a format."""
