"""The picture of a picture scene, and the limit on a lesson's pictures."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, field

from algorithms.errors import Refusal

LONGEST_SIDE = 2560  # pixels
MAX_MEGABYTES = 100


@dataclass(frozen=True)
class SlideImage:
    """A PNG or JPEG file's bytes. Scenes and undo steps share them, and compare only the digest."""

    digest: str
    data: bytes = field(compare=False, repr=False)
    size: tuple[int, int] = field(compare=False)
    description: str = field(compare=False)  # for screen readers

    @classmethod
    def of(cls, data: bytes, size: tuple[int, int], description: str) -> "SlideImage":
        return cls(hashlib.sha256(data).hexdigest(), data, size, description)

    @property
    def kind(self) -> str:
        return "png" if self.data.startswith(b"\x89PNG") else "jpeg"


def require_room(images: Iterable[SlideImage]) -> None:
    if sum(len(it.data) for it in set(images)) > MAX_MEGABYTES * 1e6:
        raise Refusal(
            f"A lesson can hold {MAX_MEGABYTES} MB of pictures, and this would have more. "
            "Insert fewer, or split the lesson in two."
        )
