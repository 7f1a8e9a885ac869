"""The matrix that the SVD panel takes apart: the dataset, one typed in, or a picture."""

from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta

from algorithms.errors import Refusal

from .card_state import CardState, Positive

EXAMPLE = "1 1 1 0 0\n2 2 2 0 0\n1 1 1 0 0\n5 5 5 0 0\n0 0 0 2 2\n0 0 0 3 3\n0 0 0 1 1"


@dataclass(frozen=True)
class MatrixStudy(CardState, key="matrix"):
    is_undone = True

    source: Literal["typed", "dataset", "picture"] = "typed"
    typed: str = EXAMPLE
    picture: bytes = b""  # grey levels, row after row
    picture_width: Positive = 1
    rank: Positive = 1
    noise: Annotated[float, Meta(ge=0, le=2)] = 0.0  # as a share of the root mean square entry
    query: str = ""  # a row to fold in

    def __post_init__(self) -> None:
        if len(self.picture) % self.picture_width:
            raise Refusal("the picture is cut short")

    @property
    def work(self) -> object:
        return self.typed, self.picture, self.query
