"""The command line. Each command has a thin module of its own."""
