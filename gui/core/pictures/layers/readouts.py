"""The switches of the words round the picture."""

from .layer import Layer, always

ACCURACY = Layer(
    "accuracy",
    "Accuracy",
    "U",
    "The share of the points that the classifier gets right",
    applies=always,
    is_prominent=False,
)
LEGEND = Layer(
    "legend", "Legend", "L", "What each marker and line means", applies=always, is_prominent=False
)
CURSOR = Layer(
    "cursor",
    "Cursor prediction",
    "C",
    "The class predicted under the mouse pointer",
    applies=always,
    is_prominent=False,
)
