"""The order of text that mixes right-to-left and left-to-right scripts.

Qt and matplotlib each order and shape the letters within a run. This module orders the runs.
"""

import re
from dataclasses import replace
from itertools import groupby, islice

from .text import Formula, Item, Rich, Run, has_right_to_left

_OBJECT = "\N{OBJECT REPLACEMENT CHARACTER}"  # has no direction of its own


def with_levels(paragraph: Rich) -> Rich:
    """Return the paragraph with embedding levels, its runs split wherever the level changes."""
    text = "".join(item.text if isinstance(item, Run) else _OBJECT for item in paragraph)
    if not has_right_to_left(text):
        return paragraph
    levels = iter(_embedding_levels(text))
    items: list[Item] = []
    for item in paragraph:
        if isinstance(item, Run):
            letters = iter(item.text)
            for level, alike in groupby(islice(levels, len(item.text))):
                piece = "".join(next(letters) for _ in alike)
                items.append(replace(item, text=piece, level=level))
        else:
            level = next(levels)
            items.append(replace(item, level=level) if isinstance(item, Formula) else item)
    return tuple(items)


def is_right_to_left(paragraph: Rich) -> bool:
    """Return whether the paragraph starts at the right: only then is nothing at level 0."""
    return min(map(_level, paragraph), default=0) > 0


def from_left_to_right(line: Rich, level: int = 0) -> list[Item]:
    """Return a line's items in the order of drawing. Each deeper level reverses its stretch."""
    ordered: list[Item] = []
    for is_deeper, items in groupby(line, lambda item: _level(item) > level):
        if is_deeper:
            ordered += reversed(from_left_to_right(tuple(items), level + 1))
        else:
            ordered += map(_marked, items)
    return ordered


def _level(item: Item) -> int:
    return item.level if isinstance(item, Run | Formula) else 0


def _marked(item: Item) -> Item:
    """Return the item, marked so that even a run of bare punctuation keeps its direction."""
    if isinstance(item, Run) and item.level % 2:
        return replace(item, text="\N{RIGHT-TO-LEFT MARK}" + item.text)
    return item


def _embedding_levels(text: str) -> list[int]:
    """Return each character's level by the Unicode bidirectional algorithm."""
    from bidi import get_display  # few captions need it, so not at launch

    # python-bidi gives levels only in this report, which has one for each byte of UTF-8.
    encoded = text.encode(errors="replace")
    report = get_display(encoded.decode(), debug=True)
    levels = map(int, re.findall(r"Level\(\n +(\d+)", str(report)))
    return [level for byte, level in zip(encoded, levels, strict=False) if not 0x80 <= byte < 0xC0]
