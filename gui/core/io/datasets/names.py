"""What a column's name says about it."""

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


def declaring(label: str, classes: Sequence[str]) -> str:
    """A name for the split column that says what a bare table cannot: its class and classes."""
    return "split " + json.dumps({label: list(classes)}, ensure_ascii=False)


def declaration(name: str) -> tuple[str, tuple[str, ...]] | None:
    """The inverse of `declaring`."""
    if not name.startswith('split {"'):
        return None
    try:
        ((label, classes),) = json.loads(name.removeprefix("split ")).items()
        return label, tuple(map(str, classes))
    except (ValueError, TypeError, RecursionError):
        return None


def declared_class_column(header: Sequence[str]) -> list[int]:
    """The index of the class column, if the header declares one."""
    labels = [found[0] for found in map(declaration, header) if found]
    return [index for index, name in enumerate(header) if name in labels][-1:]
