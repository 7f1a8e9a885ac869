"""Merges labels that mean one class: the ways to write a number, and typos."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from gui.core.pictures.text import counted

from .cells import spell, tidy
from .table import quoted

_REGULAR_USE = 5  # rows; a spelling with as many is no typo, however large the file


@dataclass(frozen=True)
class Spellings:
    """The class that each label means, with a note for each typo that was merged."""

    classes: dict[str, str]  # the class of each label
    notes: tuple[str, ...]  # one for each typo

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
        typos = {
            typo: usual
            for usual, *others in alike.values()
            if _are_typos(others, usual, sizes, known)
            for typo in others
        }
        notes = (
            f"Read {quoted(typo)} as {quoted(usual)} in {counted(sizes[typo], 'row')}."
            for typo, usual in typos.items()
        )
        return cls({label: typos.get(name, name) for label, name in classes.items()}, tuple(notes))


def _are_typos(
    others: list[str], usual: str, sizes: Counter[str], known: Mapping[str, int]
) -> bool:
    """Return whether all the others are typos of the usual spelling; if not, case matters."""
    if any(name in known for name in others):
        return False
    total = sizes[usual] + known.get(usual, 0)
    if others and not sizes[usual]:  # this file has a spelling of its own for a known class
        total, others = total + sizes[others[0]], others[1:]
    if len(others) > 1 and sum(sizes[name] for name in others) >= total:
        return False
    return all(_is_rare(sizes[name], total) for name in others)


def _is_rare(rows: int, usual_rows: int) -> bool:
    return rows == 1 or (rows < _REGULAR_USE and 10 * rows <= usual_rows)


def _name(text: str) -> str:
    """Return the class name for a label: 1.0 and 1.000e+00 both give 1."""
    text = tidy(text)
    whole = re.fullmatch(r"[-+]?\d+[.,]\d+[eE][-+]?\d+|[-+]?\d+[.,]0+", text)
    return spell(float(text.replace(",", "."))) if whole else text


def _exact_key(text: str) -> str:
    """Return one text for the forms of a number, such as +1, 1 and 1.0."""
    return re.sub(r"^\+(?=\d+$)|^-(?=0$)|(?<=\d)\.$", "", _name(text))


def _loose_key(text: str) -> str:
    """Return one text for "Yes", "yes." and their full-width letters."""
    return re.sub(r"(?<=\w)\.$", "", _exact_key(unicodedata.normalize("NFKC", text)).casefold())
