"""Numerical methods that reach an optimum in any units."""
