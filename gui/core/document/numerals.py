"""Numbers as people type them. Text that could mean another number is a Refusal."""

import math
import re

from algorithms.errors import Refusal

_NUMBER = re.compile(r"[-+]?(?P<digits>\d+[.,]?\d*|[.,]\d+)(?:[eE][-+]?\d+)?")
_LIKE_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}(?P<mark>[.,])\d{3}")


def parse_number(text: str, thousands: str = ",") -> float:
    """Return the value of a number with either decimal mark, and perhaps an exponent.

    `thousands` holds the marks that the writer might use to group digits.
    """
    text = text.strip().replace("−", "-")
    if not (found := _NUMBER.fullmatch(text)):
        raise Refusal(f"“{text[:20]}” is not a number.")
    grouped = _LIKE_THOUSANDS.fullmatch(text)
    if grouped and grouped["mark"] in thousands:
        whole, fraction = text.split(grouped["mark"])
        decimal = f"{whole}{grouped['mark']}{fraction}0" if int(fraction) else whole
        raise Refusal(f"“{text}” can be read in two ways; write {whole}{fraction} or {decimal}.")
    value = float(text.replace(",", "."))
    if math.isinf(value):
        raise Refusal(f"“{text[:20]}” is too large.")
    if value == 0 and found["digits"].strip("0.,"):
        raise Refusal(f"“{text[:20]}” is too close to zero.")
    return value


def parse_whole_number(text: str) -> int:
    value = parse_number(text, thousands=".,")
    if not value.is_integer():
        raise Refusal(f"“{text.strip()[:20]}” is not a whole number.")
    return int(value)


def parse_rows(text: str) -> list[list[float]]:
    """Return the rows of numbers, which end at a new line or a semicolon.

    Where spaces part the entries, a comma within an entry is a decimal mark. Where there are no
    spaces, commas part the entries.
    """
    lines = [line for part in re.split(r"[;\n\r]", text) if (line := part.strip(", \t"))]
    is_spaced = any(len(line.split()) > 1 for line in lines)
    if not is_spaced and "\n" in text.strip() and re.search(r",\d+; *[-+−\d]", text):
        raise Refusal("Semicolons end rows here; put spaces between the entries.")  # 0,5;1,5
    rows = []
    for index, line in enumerate(lines, start=1):
        try:
            rows.append([parse_number(entry) for entry in _entries(line, is_spaced)])
        except Refusal as error:
            raise Refusal(f"Row {index}: {error}") from None
    return rows


def _entries(line: str, is_spaced: bool) -> list[str]:
    if is_spaced:
        entries = re.split(r"\s*,\s+|\s+", line)
        is_unclear = bool(re.search(r",\s", line) and re.search(r",\S", line))
    else:
        entries = line.split(",")
        is_unclear = bool(re.search(r",0\d", line))  # 1,000 or 0,05
    if is_unclear:
        raise Refusal("a comma may or may not part two entries; use spaces between them.")
    return entries
