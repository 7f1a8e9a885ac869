"""A card explains one idea with a small picture, some typeset lines, or both."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from algorithms.arrays import Extent, Floats
from algorithms.errors import NoModel
from algorithms.models.abilities import HasNeighbours
from algorithms.models.scoring import has_probabilities
from gui.core.analysis.analysis import Analysis
from gui.core.document.card_state import CardState
from gui.core.document.scene import Scene
from gui.core.document.view import Frame, View

from ..layers import CanvasContext
from ..picture import CARD_MARGINS, NO_MARGINS, Mark, Picture
from ..plot_numbers import Numbers, drawn_numbers
from ..text import Rich, Sheet, class_name, counted, exact_number, plain

_FINEST = 1e-14  # the narrowest axis, as a share of its values


@dataclass(frozen=True, eq=False)
class CardContext(CanvasContext):
    width: float = 300  # of the card, in pixels
    cursor: Floats | None = None

    def plot_frame(self, extent: Extent, shape: float = 0.62, equal: bool = False) -> Frame:
        """Return the frame of a plot with axes, whose height is that share of the card's width."""
        left, top, right, bottom = CARD_MARGINS
        size = self.width - left - right, round(self.width * shape) - top - bottom
        frame = View(extent=extent, equal_scales=equal).frame(*size, self.frame.pixel_ratio)
        for low, high in (frame.extent[:2], frame.extent[2:]):
            if not _FINEST * max(abs(low), abs(high)) < abs(high - low) < math.inf:
                raise NoModel("These values are too large, for their spread, to be plotted.")
        return frame

    def diagram_frame(self, extent: Extent, shape: float, equal: bool = False) -> Frame:
        size = self.width, round(self.width * shape)
        return View(extent=extent, equal_scales=equal).frame(*size, self.frame.pixel_ratio)


def plot(frame: Frame, marks: Sequence[Mark], across: str, up: str) -> Picture:
    return Picture(frame, marks, (across, up), margins=CARD_MARGINS)


def diagram(frame: Frame, marks: Sequence[Mark]) -> Picture:
    return Picture(frame, marks, margins=NO_MARGINS)


@dataclass(frozen=True)
class CardAction:
    """Something that the user can do from a card."""

    title: str
    change: Callable[[Scene], Scene]
    is_edit: bool = False  # an undo step, named by the title
    replaces_data: bool = False
    holds_out: bool = False  # an edit that makes test rows, so the axes may be chosen again


@dataclass(frozen=True, eq=False)
class Card:
    sheet: Sheet = ()
    picture: Picture | None = None
    offers: Sequence[CardAction] = ()
    hint: str = ""  # how to work it; not exported
    pick: Callable[[Floats], CardAction | None] | None = None  # for a click on the picture
    drags: bool = True  # whether a drag picks too
    point: Callable[[Scene, Floats | None], Scene] | None = None  # None as the pointer leaves
    turn: Callable[[Floats], CardAction] | None = None  # for a drag by so many pixels
    numbers: Numbers = ()  # behind the picture, where its marks alone would not tell them
    scene: Scene | None = None  # the one that it was made for

    @property
    def has_numbers(self) -> bool:
        return bool(self.numbers or (self.picture and self.picture.axis_names))

    def table(self) -> Numbers:
        """Return the plot's numbers, for a card that has any."""
        if self.numbers:
            return self.numbers
        assert self.picture and self.scene
        return drawn_numbers(self.picture, self.scene.dataset.classes)

    def is_about(self, scene: Scene) -> bool:
        """Return whether this card's actions still fit, while a newer card may be on its way."""
        made = self.scene
        return bool(
            made and made.result_key == scene.result_key and len(made.dataset) == len(scene.dataset)
        )


@dataclass(frozen=True)
class CardType:
    """A kind of card. A folded one is not made."""

    title: str
    make: Callable[[CardContext], Card | Iterator[Card]]  # an iterator fills the card in
    applies: Callable[[Analysis], bool]
    open: bool = True
    slow: bool = False  # then the cards before it are shown without waiting
    follows_cursor: bool = False
    is_wide: bool = False  # on a slide of its own, it needs the whole width
    needs_probe: bool = False  # without one it only says how to get one
    is_animated: bool = False  # its text stands beside each frame of an animation
    fills_in: bool = False  # each card that `make` yields is shown at once
    state: type[CardState] | None = None  # a slow card is withdrawn at once when this changes

    def card(self, context: CardContext) -> Card:
        *_, whole = self.cards(context)
        return whole

    def cards(self, context: CardContext) -> Iterator[Card]:
        """Yield fuller and fuller cards; the last is whole."""
        cache = context.analysis.cache
        try:
            made = cache.run(self.make, context)
            cards = iter([made]) if isinstance(made, Card) else made
            while card := cache.run(lambda: next(cards, None)):
                yield replace(card, scene=context.analysis.source)
        except NoModel as problem:
            yield Card([plain(str(problem), "muted")])


def model_is(*abilities: type) -> Callable[[Analysis], bool]:
    # For a protocol, isinstance is far slower.
    return lambda it: bool(it.fitted and issubclass(type(it.fitted.model), abilities))


def core_is(kind: type) -> Callable[[Analysis], bool]:
    """Return a test like `model_is`, which also sees through basis functions."""
    return lambda it: bool(it.fitted and isinstance(it.fitted.core, kind))


def classifies(analysis: Analysis) -> bool:
    return analysis.classifies


def is_one_line(analysis: Analysis) -> bool:
    return CanvasContext(analysis.scene, analysis.frame, analysis).line is not None


def left_out_note(rows: int) -> list[Rich]:
    """Return the line that counts the rows with a missing value, if there are any."""
    note = f"Left out {counted(rows, 'row')} with a missing value."
    return [plain(note, "muted")] if rows else []


def thinning_note(drawn: int, points: int) -> list[Rich]:
    """Return the line that says how many of the points are drawn, unless all are."""
    return [plain(f"{drawn:,} of {points:,} points are drawn.", "muted")] if drawn < points else []


def threshold_note(context: CardContext) -> list[Rich]:
    """Return the line that says how a moved threshold overrules the model, if one does."""
    if (moved := context.fitted.threshold) is None:
        return []
    core = context.fitted.core
    score = "probability" if has_probabilities(core) else "score's lead"
    score = "share of the votes" if isinstance(core, HasNeighbours) else score
    rule = f" wins where its {score} is at least {exact_number(moved.value)}."
    name = class_name(context.names, moved.positive)
    return [plain("The threshold is moved: ", "accent") + name + plain(rule, "accent")]


def padded(low: float, high: float, share: float = 0.06) -> tuple[float, float]:
    margin = (high - low) * share or abs(high) * share or 1
    return float(low - margin), float(high + margin)
