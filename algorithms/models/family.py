"""The families by which menus group the models."""

from enum import Enum


class Family(Enum):
    """The headings under which menus list the models, in their order."""

    DISTANCE = "By distance"
    LINEAR = "Linear"
    GAUSSIAN = "Gaussian classes"
    TREES = "Trees and ensembles"
    NONLINEAR = "Other nonlinear"
    REGRESSION = "Regression"
    EXTERNAL = "Added by you"
