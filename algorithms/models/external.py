"""The base of classifiers whose code is someone else's."""

from typing import Any, ClassVar

from ..errors import Refusal
from .base import Classifier
from .family import Family
from .parameters import Parameter, Value
from .source import Source


class ExternalClassifier(Classifier):
    """The base of the classes made for files and estimators, whose parameters may have any name."""

    is_external = True
    family = Family.EXTERNAL
    declared: ClassVar[dict[str, Parameter]]

    def __init__(self, **settings: Any) -> None:
        self._settings = {
            name: it.checked(name, settings.get(name, it.default))
            for name, it in self.declared.items()
        }

    @classmethod
    def parameters(cls) -> dict[str, Parameter]:
        return cls.declared

    def settings(self) -> dict[str, Value]:
        return dict(self._settings)

    def source_for_script(self) -> Source:
        raise Refusal(f"“{self.title}” cannot be copied as Python: its code is not known here.")
