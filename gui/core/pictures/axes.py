"""The numbers along an axis, the same on screen and in exports."""

import math
from dataclasses import dataclass
from functools import lru_cache

from algorithms.errors import Refusal
from gui.core.document.view import multiples, round_step

from .text import number, shortened

_MOST_CHARACTERS = 6  # that fit beside an upright axis
_LEAST_GAP = 3  # between ticks, in pixels


@dataclass(frozen=True)
class Axis:
    name: str
    low: float
    high: float
    ticks: tuple[tuple[float, str], ...]
    note: str = ""  # the end of the name that tells the numbers' offset or unit


@lru_cache(maxsize=32)
def axis(name: str, low: float, high: float, length: float, step: float = 0) -> Axis:
    """Return an axis with its ticks. The name takes over the offset or the unit of long numbers."""
    if step and step < (high - low) * _LEAST_GAP / length and length > 8:
        raise Refusal(
            f"A tick step of {number(step)} is too fine for an axis "
            f"from {number(low)} to {number(high)}."
        )
    step = step or round_step((high - low) / max(length / 56, 4.5))
    places = multiples(step, low, high).tolist()

    def written(shift: float, unit: float) -> list[str]:
        return [
            _exact(round((place - shift) / step) * step / unit, step / unit) for place in places
        ]

    shift, unit, note = 0.0, 1.0, ""
    if _too_long(written(shift, unit)) and low * high > 0 and abs(low) > 100 * (high - low):
        shift = places[0]
        note += f" {'−' if shift > 0 else '+'} {_exact(abs(shift), step)}"
    if _too_long(written(shift, unit)):
        unit = 10.0 ** math.floor(math.log10(step))
        note += f", in units of {number(unit)}"
    ticks = tuple(zip(places, written(shift, unit), strict=True))
    return Axis(shortened(name, max(int(length / 9), 20)) + note, low, high, ticks, note)


def _exact(value: float, step: float) -> str:
    digits = len(f"{step:.5e}".partition("e")[0].rstrip("0")) - 1  # of the step, as in 0.125
    return number(value, int(math.log10(max(abs(value) / step, 1))) + 1 + digits)


def _too_long(texts: list[str]) -> bool:
    return any(len(text) > _MOST_CHARACTERS for text in texts)
