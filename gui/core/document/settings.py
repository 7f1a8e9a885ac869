"""Reads a setting's value from the text that a user typed."""

from typing import Any

from algorithms.errors import Refusal
from algorithms.models.parameters import Parameter

from .numerals import parse_number, parse_rows, parse_whole_number


def parse_setting(name: str, text: str, declared: Parameter) -> Any:
    """Return the text as a value of the same type, for the parameter's own check."""
    if declared.kind is bool:
        return {"true": True, "yes": True, "false": False, "no": False}.get(text.lower(), text)
    text = declared.spelled(text)
    if declared.kind is str or text in (declared.default, *declared.words):
        return text
    try:
        if declared.kind is tuple:
            return tuple(value for row in parse_rows(text) for value in row)
        return parse_whole_number(text) if declared.kind is int else parse_number(text)
    except Refusal as error:
        if declared.words:
            return text  # the check names the words too
        raise Refusal(f"{name}: {error}") from None
