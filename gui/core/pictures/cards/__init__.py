"""The cards of the side panels. `catalogue.py` lists them, and is imported when first needed."""

from collections.abc import Iterator, Mapping
from functools import cache

from gui.core.document.scene import Scene

from .card import Card, CardAction, CardContext, CardType

__all__ = [
    "CARD_TYPES",
    "Card",
    "CardAction",
    "CardContext",
    "CardType",
    "is_unfolded",
    "panel_cards",
]


def panel_cards() -> Mapping[str, Mapping[str, CardType]]:
    """Return each panel's cards. The first call imports them all, with their `CardState` types."""
    from .catalogue import PANEL_CARDS

    return PANEL_CARDS


def is_unfolded(scene: Scene, name: str) -> bool:
    return CARD_TYPES[name].open != (name in scene.panel.toggled)


@cache
def _by_id() -> dict[str, CardType]:
    return {name: it for cards in panel_cards().values() for name, it in cards.items()}


class _CardTypes(Mapping[str, CardType]):
    def __getitem__(self, id: str) -> CardType:
        return _by_id()[id]

    def __iter__(self) -> Iterator[str]:
        return iter(_by_id())

    def __len__(self) -> int:
        return len(_by_id())


CARD_TYPES = _CardTypes()
