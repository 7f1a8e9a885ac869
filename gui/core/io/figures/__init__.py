"""Figures and animations as files. `styles` and `order` import without matplotlib."""
