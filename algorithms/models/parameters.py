"""Parameters as data, so that checks, controls and command-line options come from one place."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, fields
from numbers import Integral, Real
from typing import Any, Literal, Self, TypeVar

import numpy as np

from ..errors import Refusal

T = TypeVar("T")
Value = bool | int | float | str | tuple[float, ...]


@dataclass(frozen=True)
class Parameter:
    """A setting of a model, of its default's type. A tuple holds a number for each feature."""

    default: Value
    title: str
    help: str
    low: float = 0
    high: float = 1e9
    choices: tuple[str, ...] = ()  # without any, a string is free text
    titles: tuple[str, ...] = ()  # of the choices, where capitals are not enough
    stops: tuple[float, ...] = ()  # the usual values, which get a slider
    main: bool = False  # the one that sets the complexity, shown first
    shown: Literal["always", "on request", "never"] = "on request"  # of the others
    in_title: bool = False  # whether a lone canvas's title names it even at its default
    automatic: bool = False  # a float, whose default is a word for a number that the data decides
    words: tuple[str, ...] = ()  # what may stand in place of a number, such as None or auto
    number: type | None = None  # int or float, where the default may be one of the words

    @property
    def kind(self) -> type:
        return self.number or (float if self.automatic else type(self.default))

    @property
    def noun(self) -> str:
        """The title as it stands inside a sentence. A symbol, such as C or L2, keeps its case."""
        return self.title[0].lower() + self.title[1:] if self.title[1:2].islower() else self.title

    def checked(self, name: str, value: Any) -> Value:
        """Return the value as a plain Python one, or raise a Refusal that says what is allowed."""
        span = f"from {self.low:,.10g} to {self.high:,.10g}"
        if isinstance(value, str) and value in self.words:
            return value
        if self.automatic:
            if isinstance(value, str) and value == self.default:
                return value
            valid, allowed = self._in_range(value, Real), f"{self.default} or a number {span}"
        elif isinstance(self.default, bool):
            valid, allowed = isinstance(value, bool | np.bool_), "true or false"
        elif self.kind is str:
            valid = isinstance(value, str) and (value in self.choices or not self.choices)
            allowed = "one of " + ", ".join(self.choices) if self.choices else "text"
        elif isinstance(self.default, tuple):
            if np.iterable(value) and all(self._in_range(item, Real) for item in value):
                return tuple(map(float, value))
            valid, allowed = False, f"a list of numbers {span}"
        elif self.kind is int:
            valid, allowed = self._in_range(value, Integral), f"a whole number {span}"
        else:
            valid, allowed = self._in_range(value, Real), f"a number {span}"
        if not valid:
            raise Refusal(f"{name} must be {' or '.join([*self.words, allowed])}, not {value!r}.")
        return self.kind(value)  # type: ignore[no-any-return]

    def spelled(self, text: str) -> str:
        """Return the choice or word that the text is in any case of letters, or else the text."""
        known = (*self.choices, *self.words, *([str(self.default)] if self.automatic else []))
        return spelled_as(text, known)

    def _in_range(self, value: Any, kind: type) -> bool:
        is_number = isinstance(value, kind) and not isinstance(value, bool)
        return is_number and bool(self.low <= value <= self.high)


def spelled_as(text: str, known: Collection[str]) -> str:
    """Return the known name that the text is in any case of letters, or else the text."""
    alike = (name for name in known if name.lower() == text.lower())
    return text if text in known else next(alike, text)


def require_known(names: Collection[str], known: Collection[str]) -> None:
    for name in names:
        if name not in known:
            listed = ", ".join(known) or "none"
            raise Refusal(f"There is no parameter “{name}” here; there are: {listed}.")


def whole_number(name: str, value: Any, low: int) -> int:
    """Check an argument as a parameter would be checked."""
    Parameter(0, "", "", low=low).checked(name, value)
    return int(value)


def parameter(default: T, title: str, help: str, **limits: Any) -> T:
    """Declare a dataclass field that users may set."""
    value: Any = default
    return field(default=default, metadata={"parameter": Parameter(value, title, help, **limits)})


@dataclass(eq=False)
class Configurable:
    """A dataclass whose fields are all parameters, checked when it is made."""

    def __post_init__(self) -> None:
        for name, declared in self.parameters().items():
            setattr(self, name, declared.checked(name, getattr(self, name)))

    @classmethod
    def parameters(cls) -> dict[str, Parameter]:
        return {item.name: item.metadata["parameter"] for item in fields(cls)}

    def main_parameter(self) -> str | None:
        mains = (name for name, declared in self.parameters().items() if declared.main)
        return next((name for name in mains if self.uses(name)), None)

    def uses(self, name: str) -> bool:
        """Return whether the parameter has any effect, given the others."""
        return True

    @classmethod
    def configured(cls, settings: Mapping[str, Any]) -> Self:
        require_known(settings, cls.parameters())
        return cls(**settings)

    def settings(self) -> dict[str, Value]:
        return {name: getattr(self, name) for name in self.parameters()}

    def settings_in_use(self) -> dict[str, Value]:
        """Return the settings, with the number that each automatic one came to in the last fit."""
        return self.settings()
