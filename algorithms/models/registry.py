"""The models on offer, by the ids that files and the command line use."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import count
from pathlib import PurePath

from ..arrays import Floats, Indices
from ..errors import NoModel, Refusal
from .base import Classifier, Model
from .family import Family
from .parameters import Value

_versions = count()
_is_subclass = lru_cache(maxsize=256)(issubclass)  # slow for a protocol, and asked at every frame


@dataclass(frozen=True)
class ModelType:
    """One version of a model's code. `factory` declares its parameters, title and abilities."""

    id: str
    version: int
    factory: type[Model]

    def can(self, ability: type) -> bool:
        return _is_subclass(self.factory, ability)

    def create(self, settings: Mapping[str, Value]) -> Model:
        """Return an unfitted model. Settings that only another version takes are left aside."""
        usable = {}
        for name, declared in self.factory.parameters().items():
            with suppress(KeyError, Refusal):
                usable[name] = declared.checked(name, settings[name])
        return self.factory(**usable)


class Registry(Mapping[str, ModelType]):
    """The models by id. Adding, replacing or removing one calls the `listeners`."""

    def __init__(self) -> None:
        self._types: dict[str, ModelType] = {}
        self._kept: dict[str, ModelType] = {}
        self.listeners: list[Callable[[], object]] = []

    def register(self, id: str, factory: type[Model]) -> None:
        self.offer(ModelType(id, next(_versions), factory))

    def offer(self, model_type: ModelType) -> None:
        self._change({**self._types, model_type.id: model_type})

    def keep(self, id: str, make: Callable[[], type[Model]]) -> ModelType:
        """Return a model, made once, that `find` knows but no menu lists until it is offered.

        No listener is called, so any thread may do this.
        """
        return self._kept.get(id) or self._kept.setdefault(
            id, ModelType(id, next(_versions), make())
        )

    def remove(self, id: str) -> None:
        self._change({other: it for other, it in self._types.items() if other != id})

    def find(self, id: str) -> ModelType:
        """Return the model with this id, or a placeholder that says that there is none."""
        return self._types.get(id) or self._kept.get(id) or _placeholder(id)

    def first_that_can(self, ability: type) -> str:
        return next(id for id, model_type in self.items() if model_type.can(ability))

    def by_family(self, ids: Iterable[str]) -> dict[Family, list[str]]:
        """Return these ids under their families, without the families that have none."""
        groups: dict[Family, list[str]] = {family: [] for family in Family}
        for id in ids:
            groups[self[id].factory.family].append(id)
        return {family: members for family, members in groups.items() if members}

    def _change(self, types: dict[str, ModelType]) -> None:
        self._types = types  # a new dictionary, since other threads may be reading the old one
        for listener in self.listeners:
            listener()

    def __getitem__(self, id: str) -> ModelType:
        return self._types[id]

    def __iter__(self) -> Iterator[str]:
        return iter(self._types)

    def __len__(self) -> int:
        return len(self._types)


@cache
def _placeholder(id: str) -> ModelType:
    class Unavailable(Classifier):
        title, summary = PurePath(id).name, "This classifier is not available here"
        is_external = True

        def learn(self, X: Floats, y: Indices) -> None:
            if re.search(r"(?i)\.py(:\w+)?$", id):
                raise NoModel(f"{id} has not been run; choose it as your own classifier.")
            raise NoModel(f"The classifier “{id}” is not available here. Its settings are kept.")

        def decide(self, Q: Floats) -> Indices:
            raise NotImplementedError

    return ModelType(id, next(_versions), Unavailable)
