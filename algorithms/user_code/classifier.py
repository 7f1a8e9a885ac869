"""One of our classifiers that hands every call on to a user's code in a child process."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from types import ModuleType
from typing import Any, ClassVar, TypeVar

import numpy as np

from ..arrays import Floats, Indices
from ..child_processes import ChildDied, Pool
from ..models.external import ExternalClassifier
from ..models.parameters import Parameter, Value
from ..models.source import Source
from ..models.stepwise import StepwiseClassifier
from ..models.training_run import Step
from ..progress import checkpoint, is_watched
from . import calls, runner
from .as_source import as_source
from .definitions import Definition
from .script import Script, UserCodeError, Versions

T = TypeVar("T")

USUAL_SECONDS = 10.0
_TIME_LIMIT = Parameter(
    USUAL_SECONDS, "time_limit", "The seconds that one call of your code may take.", 0.1, 1e5
)
_MOST_BYTES = 2_000_000_000
_SHORT_CALL = 0.03  # seconds, so that an edit seldom has to kill a child
_POOL = Pool(libraries=[calls.__name__])  # its own, since a user's code may patch any library


def run_in_child(
    script: Script, work: Callable[[ModuleType], T], seconds: float
) -> tuple[T, str, float]:
    """Return what `runner.run` does in a child. Too much time or memory ends the child."""
    deadline: float | None = None  # counted from the first look, when the child has started

    def guard(pid: int) -> None:
        import psutil

        nonlocal deadline
        if deadline is None:
            deadline = time.monotonic() + seconds + 1  # the child's own limit names the line
        if time.monotonic() > deadline:
            raise UserCodeError(f"{script.path.name}: {runner.too_slow(seconds)}")
        with suppress(psutil.Error):
            if psutil.Process(pid).memory_info().rss > _MOST_BYTES:
                limit = f"{_MOST_BYTES / 1e9:g} GB"
                raise UserCodeError(
                    f"{script.path.name} took over {limit} of memory, and was ended."
                )

    try:
        return _POOL.run(partial(runner.run, script, work, seconds), guard)
    except ChildDied:
        raise UserCodeError(f"{script.path.name} crashed, or ended its own process.") from None


class UserClassifier(ExternalClassifier):
    """The base of the classes that `classifier_for` makes.

    Attributes
    ----------
    output : str
        The start of what the code has printed since the fit began.
    """

    script: ClassVar[Script]
    definition: ClassVar[Definition]
    files: ClassVar[Versions]  # the script, and the user's other files that it imports
    failure: ClassVar[UserCodeError | None] = None  # why the file cannot be used as it is
    output = ""
    _batch, _quickest = 4, np.inf

    def learn(self, X: Floats, y: Indices) -> None:
        self._packed = self._record(X, y)[-1][0]

    def decide(self, Q: Floats) -> Indices:
        return np.concatenate([np.empty(0, np.intp), *self._in_batches(calls.predict, Q)])

    def source_for_script(self) -> Source:
        return as_source(self.script.path, self.definition, self._arguments())

    def _arguments(self) -> dict[str, Value]:
        return {name: self.settings()[name] for name in self.definition.parameters}

    def _record(self, X: Floats, y: Indices) -> list[tuple[bytes, Step]]:
        if self.failure:
            raise self.failure.with_traceback(None)
        self.output, name, own = "", self.definition.name, self._arguments()
        return self._call(partial(calls.fit, name=name, settings=own, X=X, y=y))[0]

    def _in_batches(self, call: Callable[..., T], Q: Floats) -> Iterator[T]:
        """Yield the answers for batches that grow until a call is no longer short."""
        start, classes = 0, len(self.classes)
        while start < len(Q):
            checkpoint()
            batch = Q[start : start + self._batch]
            answer, seconds = self._call(
                partial(call, packed=self._packed, Q=batch, classes=classes)
            )
            # A function trains in every call, and smaller batches would not shorten that.
            self._quickest = min(self._quickest, seconds)
            enough = max(_SHORT_CALL, 4 * self._quickest)
            if len(batch) == self._batch:
                growth = enough / max(seconds, enough / 8)
                self._batch = int(np.clip(self._batch * growth, 4, 8192))
            start += len(batch)
            yield answer

    def _call(self, work: Callable[[ModuleType], T]) -> tuple[T, float]:
        is_ours = self.declared["time_limit"] is _TIME_LIMIT
        limit: Any = self.settings()["time_limit"] if is_ours else USUAL_SECONDS
        try:
            result, output, seconds = run_in_child(self.script, work, limit)
        except UserCodeError as error:
            self._keep(error.output)
            error.output = self.output
            raise
        self._keep(output)
        return result, seconds

    def _keep(self, output: str) -> None:
        if self.output.endswith(output):  # the same again, for the next batch of pixels
            return
        output = output[: max(runner.MOST_OUTPUT + 1 - len(self.output), 0)]
        self.output += output
        if not is_watched():  # there is no window to show it
            sys.stderr.write(output)


class _WithScores(UserClassifier):
    def scores(self, Q: Floats) -> Floats:
        return np.concatenate(list(self._in_batches(calls.scores, Q)))


class _WithSteps(StepwiseClassifier, UserClassifier):
    def steps(self, X: Floats, y: Indices) -> Iterator[Step]:
        for packed, step in self._record(X, y):
            self._packed = packed
            yield step


def classifier_for(
    script: Script,
    definition: Definition,
    title: str,
    files: Versions,
    failure: UserCodeError | None = None,
) -> type[UserClassifier]:
    """Return the class that has this definition's parameters and abilities."""
    abilities = {_WithSteps: definition.has_steps, _WithScores: definition.has_scores}
    attributes = {
        "title": title,
        "summary": f"Your own classifier, in {script.path}",
        "declared": definition.parameters
        | {"time_limit": definition.parameters.get("time_limit", _TIME_LIMIT)},
        "script": script,
        "definition": definition,
        "files": files,
        "failure": failure,
        "has_probabilities": definition.has_probabilities,
    }
    bases = *(base for base, is_able in abilities.items() if is_able), UserClassifier
    return type("Yours", bases, attributes)
