"""Which labels are one class: the ways to write a number, and slips of spelling."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from gui.core.pictures.text import counted

from .cells import spell, tidy
from .table import quoted

_REGULAR_USE = 5  # rows; a spelling with as many is no slip, however large the file


@dataclass(frozen=True)
class Spellings:
    classes: dict[str, str]  # the class of each label
    notes: tuple[str, ...]  # one for each slip

    @classmethod
    def of(cls, rows: Mapping[str, int], known: Mapping[str, int]) -> "Spellings":
        """Sort labels into classes. Both arguments count rows: by label, and by known class."""
        names = {_exact_key(name): name for name in known}
        classes, sizes = {}, Counter[str]()
        for label, count in Counter(rows).most_common():  # the commonest form names a class
            name = label if label in known else names.setdefault(_exact_key(label), _name(label))
            classes[label] = name
            sizes[name] += count
        alike = defaultdict(list)
        for name in dict.fromkeys([*known, *dict(sizes.most_common())]):
            alike[_loose_key(name)].append(name)
        slips = {
            slip: usual
            for usual, *others in alike.values()
            if _are_slips(others, usual, sizes, known)
            for slip in others
        }
        notes = (
            f"Read {quoted(slip)} as {quoted(usual)} in {counted(sizes[slip], 'row')}."
            for slip, usual in slips.items()
        )
        return cls({label: slips.get(name, name) for label, name in classes.items()}, tuple(notes))


def _are_slips(
    others: list[str], usual: str, sizes: Counter[str], known: Mapping[str, int]
) -> bool:
    """Return whether all the others mean the usual spelling. If one does not, case matters."""
    if any(name in known for name in others):
        return False
    total = sizes[usual] + known.get(usual, 0)
    if others and not sizes[usual]:  # this file has a spelling of its own for a known class
        total, others = total + sizes[others[0]], others[1:]
    if len(others) > 1 and sum(sizes[name] for name in others) >= total:
        return False
    return all(_is_stray(sizes[name], total) for name in others)


def _is_stray(rows: int, usual_rows: int) -> bool:
    return rows == 1 or (rows < _REGULAR_USE and 10 * rows <= usual_rows)


def _name(text: str) -> str:
    """1.0 and 1.000e+00 are how programs write the label 1."""
    text = tidy(text)
    whole = re.fullmatch(r"[-+]?\d+[.,]\d+[eE][-+]?\d+|[-+]?\d+[.,]0+", text)
    return spell(float(text.replace(",", "."))) if whole else text


def _exact_key(text: str) -> str:
    """Return one text for the forms of a number, such as +1, 1 and 1.0."""
    return re.sub(r"^\+(?=\d+$)|^-(?=0$)|(?<=\d)\.$", "", _name(text))


def _loose_key(text: str) -> str:
    """Return one text for "Yes", "yes." and their full-width letters."""
    return re.sub(r"(?<=\w)\.$", "", _exact_key(unicodedata.normalize("NFKC", text)).casefold())
