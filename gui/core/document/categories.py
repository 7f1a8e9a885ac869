"""Categories, which a dataset holds as one indicator feature a level, named “colour = red”.

They are recognised by those names and by their values, so they survive wherever features do. An
edit that leaves a row with anything but a single 1 among zeros makes them ordinary features.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from algorithms.arrays import Floats, Indices

_IS = " = "


@dataclass(frozen=True)
class Category:
    name: str
    levels: tuple[str, ...]
    columns: range  # of its indicators among the features

    def codes(self, X: Floats) -> Indices:
        """Return each row's index among the levels; −1 where the row has none."""
        is_level = X[:, self.columns] == 1
        return np.where(is_level.any(axis=1), is_level.argmax(axis=1), -1)


def indicator_names(name: str, levels: Sequence[str]) -> list[str]:
    return [name.replace(_IS, "=") + _IS + level for level in levels]


def indicators(codes: Indices, levels: int) -> Floats:
    """Return rows × levels of zeros and ones. A missing level, −1, gives zeros alone."""
    return np.asarray(codes[:, None] == np.arange(levels), float)


def categories_in(features: Sequence[str], X: Floats) -> tuple[Category, ...]:
    found, start = [], 0
    for (name, is_named), run in groupby(features, lambda name: name.partition(_IS)[:2]):
        levels = tuple(feature.partition(_IS)[2] for feature in run)
        columns = range(start, start + len(levels))
        start = columns.stop
        if is_named and _are_indicators(X[:, columns]):
            found.append(Category(name, levels, columns))
    return tuple(found)


def _are_indicators(values: Floats) -> bool:
    values = values[~np.isnan(values).all(axis=1)]
    ones, allowed = values.sum(axis=1), (0, 1) if values.shape[1] > 1 else (1,)
    return bool(np.isin(values, (0, 1)).all() and np.isin(ones, allowed).all())
