"""The families by which menus group the models."""

from enum import Enum


class Family(Enum):
    """In the order of the menus. A value is a heading."""

    DISTANCE = "By distance"
    LINEAR = "Linear"
    GAUSSIAN = "Gaussian classes"
    TREES = "Trees and ensembles"
    NONLINEAR = "Other nonlinear"
    REGRESSION = "Regression"
    EXTERNAL = "Added by you"
