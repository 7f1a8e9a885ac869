"""The options that choose a class's colour and marker."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace

from algorithms.errors import Refusal
from gui.core.document.class_edits import set_class_style
from gui.core.document.document import Document
from gui.core.document.scene import Scene
from gui.core.pictures.palette import NAMED_COLOURS


def add_options(parser: ArgumentParser) -> None:
    for option, help in {
        "colour": "a class's colour: #rrggbb, or a name such as blue or crimson",
        "marker": "a class's marker: a shape such as square or hollow-circle, a letter or a digit",
    }.items():
        metavar = f"CLASS={option.upper()}"
        parser.add_argument(f"--{option}", metavar=metavar, action="append", default=[], help=help)


def with_class_styles(document: Document, options: Namespace) -> Document:
    """Return the document with the options applied in every scene that has the class."""
    for field in ("colour", "marker"):
        for text in getattr(options, field):
            name, has_sign, value = text.rpartition("=")
            if not has_sign:
                raise Refusal(f"Write --{field} CLASS={field.upper()}, not “{text}”.")
            if field == "colour":
                value = _colour(value)
            document = _restyled(document, name, {field: value})
    return document


def _colour(text: str) -> str:
    """Return #rrggbb for one of our names, or else for a colour as CSS writes it."""
    from matplotlib.colors import CSS4_COLORS

    names = CSS4_COLORS | NAMED_COLOURS
    if not text.startswith("#") and text.lower() not in names:
        raise Refusal(f"“{text}” is no colour. Write #rrggbb, or a name such as blue or crimson.")
    return str(names.get(text.lower(), text)).lower()


def _restyled(document: Document, name: str, changes: dict[str, str]) -> Document:
    known = dict.fromkeys(it for scene in document.scenes for it in scene.dataset.classes)
    if name not in known:
        raise Refusal(f"No class is called “{name}”. The classes are {', '.join(known)}.")

    def restyled(scene: Scene) -> Scene:
        classes = scene.dataset.classes
        return set_class_style(scene, classes.index(name), **changes) if name in classes else scene

    scenes, prepared = (tuple(map(restyled, it)) for it in (document.scenes, document.prepared))
    return replace(document, scenes=scenes, prepared=prepared)
