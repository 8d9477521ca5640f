"""Rankers whose scores come from elsewhere: the input, a file, a function or a service."""
