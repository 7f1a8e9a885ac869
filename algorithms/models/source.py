"""Pieces of Python code, from which a script that repeats a fit is put together."""

from dataclasses import dataclass
from itertools import takewhile


@dataclass(frozen=True)
class Source:
    """The steps of a pipeline as expressions, with what must come before them."""

    steps: tuple[str, ...] = ()
    imports: tuple[str, ...] = ()  # whole statements
    preamble: tuple[str, ...] = ()  # comments and definitions

    def __add__(self, later: "Source") -> "Source":
        return Source(
            self.steps + later.steps, self.imports + later.imports, self.preamble + later.preamble
        )


def call(path: str, /, **arguments: object) -> Source:
    """Return the step that calls the class at a dotted path with plain values.

    >>> call("sklearn.svm.SVC", C=2.0).steps
    ('SVC(C=2.0)',)
    """
    module, _, name = path.rpartition(".")
    listed = ", ".join(f"{key}={value!r}" for key, value in arguments.items())
    return Source((f"{name}({listed})",), (f"from {module} import {name}",))


def public_name(kind: type) -> str:
    """Return a class's dotted path without the private modules, such as sklearn.svm.NuSVC."""
    package = takewhile(lambda part: not part.startswith("_"), kind.__module__.split("."))
    return ".".join([*package, kind.__name__])


def comment(sentence: str) -> Source:
    return Source(preamble=(f"# {sentence}",))


STANDARDISING = call("sklearn.preprocessing.StandardScaler")
