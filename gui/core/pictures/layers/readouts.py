"""The switches of the words round the picture."""

from .layer import Layer, always

ACCURACY = Layer(
    "accuracy",
    "Accuracy",
    "U",
    "The share of the points that the classifier gets right",
    applies=always,
)
LEGEND = Layer("legend", "Legend", "L", "The classes' markers and names", applies=always)
CURSOR = Layer(
    "cursor",
    "Cursor prediction",
    "C",
    "The class predicted under the mouse pointer",
    applies=always,
)
