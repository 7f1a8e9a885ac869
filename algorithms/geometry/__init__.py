"""Hulls, separability and straight lines."""
