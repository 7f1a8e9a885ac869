"""The cards of the side panels, in the order in which they are shown."""

from .card import Card, CardMaker, Subject
from .equation import equation
from .update import update_arithmetic

EXPLAIN: tuple[CardMaker, ...] = (update_arithmetic, equation)

__all__ = ["EXPLAIN", "Card", "CardMaker", "Subject"]
