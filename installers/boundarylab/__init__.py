"""Boundary Lab: classifiers and their exact decision boundaries.

The mathematics is in `boundarylab.algorithms`, and needs no Qt and no display.
"""

# Names that the package offers at its top level are imported here, as `from gui.module import
# name`; the build rewrites such lines. Every command runs this file, so it must load no Qt.
