"""Recognises class, ID and prediction columns by their names."""

import json
import re
from collections.abc import Sequence

_CLASS = re.compile(r"(.* )?(class|label|target)( (name|id|label))?|classes|labels|species|outcome")
_LIKELY_CLASS = re.compile(
    r"y|type|category|group|diagnosis|variety|kind|response|result|survived|cluster"
)
_ID = re.compile(r"(.* )?id|id (number|no)|unnamed \d+|row ?(names?|id|num(ber)?)")
_COUNTER = re.compile(
    r"index|idx|row|obs|case|sample|subject|patient|record|(.* )?(no|nr|num|number)"
)
_PREDICTION = re.compile(r"(y )?(pred|predicted|predictions?)( .*)?")


def _words(name: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name))).lower()


def is_class(name: str) -> bool:
    return bool(_CLASS.fullmatch(_words(name)))


def is_likely_class(name: str) -> bool:
    return bool(_LIKELY_CLASS.fullmatch(_words(name)))


def is_one_word(name: str) -> bool:
    return " " not in _words(name)


def is_id(name: str) -> bool:
    return bool(_ID.fullmatch(_words(name)))


def may_count_rows(name: str) -> bool:
    return name in ("#", "№") or bool(_COUNTER.fullmatch(_words(name)))


def is_prediction(name: str) -> bool:
    return "pred" in name.lower() and bool(_PREDICTION.fullmatch(_words(name)))


def declaration_name(label: str, classes: Sequence[str]) -> str:
    """Return a name for the split column that declares the class column and its classes."""
    return "split " + json.dumps({label: list(classes)}, ensure_ascii=False)


def parse_declaration(name: str) -> tuple[str, tuple[str, ...]] | None:
    """Return the class column's name and classes from a `declaration_name`, or None."""
    if not name.startswith('split {"'):
        return None
    try:
        ((label, classes),) = json.loads(name.removeprefix("split ")).items()
        return label, tuple(map(str, classes))
    except (ValueError, TypeError, RecursionError):
        return None


def declared_class_column(header: Sequence[str]) -> list[int]:
    """Return a list of the class column's index if the header declares one, else empty."""
    labels = [found[0] for found in map(parse_declaration, header) if found]
    return [index for index, name in enumerate(header) if name in labels][-1:]
