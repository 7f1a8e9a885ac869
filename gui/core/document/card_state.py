"""What a card or a layer remembers in a scene. It is saved with no further code."""

from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Self

from msgspec import Meta

from algorithms.arrays import LARGEST_VALUE, Mask

# A file whose numbers are outside these bounds is refused.
Count = Annotated[int, Meta(ge=0, le=10**9)]
Positive = Annotated[int, Meta(ge=1, le=10**9)]
Coordinate = Annotated[float, Meta(ge=-LARGEST_VALUE, le=LARGEST_VALUE)]
Place = tuple[Coordinate, Coordinate]


@dataclass(frozen=True)
class CardState:
    """What a card or a layer remembers in a scene.

    A subclass is a frozen dataclass with defaults, and names the key that it has in files.
    """

    types: ClassVar[dict[str, type["CardState"]]] = {}
    key: ClassVar[str]
    is_undone: ClassVar[bool] = False  # whether Undo puts it back
    is_about_data: ClassVar[bool] = False  # whether new data resets it

    def __init_subclass__(cls, key: str, **options: Any) -> None:
        super().__init_subclass__(**options)
        cls.key, CardState.types[key] = key, cls

    @property
    def work(self) -> object:
        """The part that the user typed or opened, which closing must not lose unasked."""
        return None

    def on_kept_rows(self, kept: Mask) -> Self:
        """Return the state once only these rows of the dataset remain."""
        return self
