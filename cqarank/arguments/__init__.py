"""Turning what a user gives, such as paths, DataFrames and options, into the data model."""
