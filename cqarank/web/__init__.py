"""The HTTP API and the workbench."""
