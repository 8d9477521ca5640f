"""Rankers that run a pretrained transformer."""
