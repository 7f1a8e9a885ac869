"""Figures and animations as files. Only `export` loads matplotlib."""
