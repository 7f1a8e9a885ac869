"""Recognises class, split, ID and prediction columns by their names."""

import json
import re
from collections.abc import Sequence
from itertools import takewhile

_CLASS = re.compile(r"(.* )?(class|label|target)( (name|id|label))?|classes|labels|species|outcome")
_LIKELY_CLASS = re.compile(
    r"y|type|category|group|diagnosis|variety|kind|response|result|survived|cluster"
)
_ID = re.compile(r"(.* )?id|id (number|no)|unnamed \d+|row ?(names?|id|num(ber)?)")
_COUNTER = re.compile(
    r"index|idx|row|obs|case|sample|subject|patient|record|(.* )?(no|nr|num|number)"
)
_PREDICTION = re.compile(r"(y )?(pred|predicted|predictions?)( .*)?")
_OUTCOME = re.compile(r"(is|has) .*|.*ed")
_REMARKS = re.compile(r"(.* )?(remark|note|comment)s?")
_SPLIT_FLAG = re.compile(
    r"(is|in|for|use for)? ?(?:(?P<train>train(ing)?)|test(ing)?|val|valid(ation)?|h[oe]ld ?out)"
    r" ?(set|flag|mask|row|sample|data|split)?"
)
_MAY_BE_MEASURED = re.compile(r"test(ing)?|training|val|(is ?)?valid")
# Words that tell the forms of one column apart, as in "target" and "target name".
_FORM = re.compile(
    r"\b(is|name|code|coded|encoded|enc|id|idx|index|no|num|number|numeric|int|str|text|label|class)s?\b"
)


def _words(name: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name))).lower()


def is_class(name: str) -> bool:
    return bool(_CLASS.fullmatch(_words(name)))


def is_likely_class(name: str) -> bool:
    return bool(_LIKELY_CLASS.fullmatch(_words(name)))


def may_be_outcome(name: str) -> bool:
    return bool(_OUTCOME.fullmatch(_words(name)))


def is_remarks(name: str) -> bool:
    return bool(_REMARKS.fullmatch(_words(name)))


def are_related(one: str, other: str) -> bool:
    """Return whether one name holds the other, apart from words such as "name" and "code"."""
    short, long = sorted((_FORM.sub("", _words(name)).split() for name in (one, other)), key=len)
    if not short:
        return not set(_words(one).split()).isdisjoint(_words(other).split())
    first, second = sorted(("".join(short), "".join(long)), key=len)
    is_stem = len(first) > 3 and first.isalpha() and second.startswith(first)
    return set(short) <= set(long) or is_stem


def split_prefix(titles: Sequence[str]) -> tuple[str, list[str]]:
    """Return the words that all the titles start with, and the rest of each title."""
    shared = takewhile(lambda letters: len(set(letters)) == 1, zip(*titles, strict=False))
    start = "".join(letters[0] for letters in shared)
    found = re.match(r"(.*[^\W_])[\W_]*[ _.=:]|(\D+)$", start)
    rest = [title[found.end() if found else 0 :] for title in titles]
    if not found or not all(rest) or (found[2] and not "".join(rest).isdecimal()):
        return "", list(titles)
    return found[1] or found[2], rest


def flagged_rows(name: str) -> str:
    """Return "train" or "test" for the name of a column that flags those rows; else nothing."""
    found = _SPLIT_FLAG.fullmatch(_words(name))
    return "" if not found else "train" if found["train"] else "test"


def may_be_measured(name: str) -> bool:
    """Return whether a split flag's name is also a variable's, as "test" is in medical data."""
    return bool(_MAY_BE_MEASURED.fullmatch(_words(name)))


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
