"""A command as data, and a menu of them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Command:
    name: str
    text: str
    keys: str  # alternatives are separated by spaces; `core/shortcuts.py` has a Mac's
    run: Callable[[], object]
    help: str = ""
    checked: Callable[[], bool] | None = None
    enabled: Callable[[], bool] | None = None
    short: str = ""  # the text on a button


@dataclass(frozen=True)
class Menu:
    title: str
    entries: "list[Command | Menu | None]"  # None is a separator
    listed: Callable[[], Mapping[str, Callable[[], object]]] | None = None  # anew at each opening
    # Submenus at the top, by their titles; anew when the models change.
    changing: Callable[[], Mapping[str, list[Command]]] | None = None
