"""The tools: each one's name, key and gesture."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from gui.core.document.annotation import Kind

from .annotating import EraseAnything, annotate, select_or_move
from .tools import BRUSH_RADIUS, ERASER_RADIUS, AddOrMove, Gesture, Move, PinProbe, Press, Spray


@dataclass(frozen=True)
class Tool:
    title: str
    key: str
    help: str
    gesture: Callable[[Press], Gesture]
    radius: float = 0  # of the circle that shows its reach
    adds: bool = False


POINT_TOOLS = {
    "add": Tool(
        "Add",
        "A",
        "Click to add a point, right-click for the other class, drag to move",
        AddOrMove,
        adds=True,
    ),
    "brush": Tool(
        "Brush",
        "B",
        "Spray points; right button for the other class",
        Spray,
        BRUSH_RADIUS,
        adds=True,
    ),
    "erase": Tool("Erase", "E", "Rub points and annotations out", EraseAnything, ERASER_RADIUS),
    "select": Tool(
        "Select",
        "S",
        "Drag round points; then drag them, pick a class, or press Delete",
        select_or_move,
    ),
    "probe": Tool(
        "Probe", "I", "Point anywhere to see why; click to pin, right-click to let go", PinProbe
    ),
}
_ANNOTATIONS: tuple[tuple[Kind, str, str, str], ...] = (
    ("text", "Text", "Shift+W", "Click to write words or a formula"),
    ("arrow", "Arrow", "Shift+V", "Drag to draw an arrow"),
    ("line", "Line", "Shift+I", "Drag to draw a line"),
    ("pen", "Pen", "Shift+F", "Drag to draw freehand"),
    ("label", "Point label", "Shift+B", "Click a point to label it"),
    ("query", "Query point", "Shift+Q", "Click to place the “?” of a question"),
)
ANNOTATION_TOOLS: dict[str, Tool] = {
    kind: Tool(title, key, f"{help}; right-click erases", partial(annotate, kind))
    for kind, title, key, help in _ANNOTATIONS
}
_PRESENTING_TOOL = Tool("Pointer", "", "Drag a point; a click changes nothing", Move)
TOOLS = POINT_TOOLS | ANNOTATION_TOOLS | {"move": _PRESENTING_TOOL}
