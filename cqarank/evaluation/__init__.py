"""Metrics, significance and folds."""
