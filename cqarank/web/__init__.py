"""The HTTP server: its API, and the pages of the workbench and of `judge`."""
