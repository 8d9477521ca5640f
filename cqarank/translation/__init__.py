"""Translating texts through a service that the user names."""
