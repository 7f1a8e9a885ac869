"""Figures and animations as files. `styles` and `request` import without matplotlib."""
