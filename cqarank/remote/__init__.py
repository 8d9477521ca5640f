"""Asking a service that the user has named."""
