"""The `figure` command's sweeps and web pages."""

from argparse import ArgumentParser, Namespace

from algorithms.errors import Refusal
from gui.core.document.document import Document
from gui.core.document.scene import Scene
from gui.core.io.figures.styles import ANIMATION_PIXELS, Style, style_for
from gui.core.io.figures.sweeps import SweepRequest
from gui.core.io.figures.video import USUAL_RATE, how_to_get_mp4
from gui.core.pictures.formulas import faults

from .figure_style import refuse, web_style

_FILMS = ".gif", ".mp4"


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--sweep",
        metavar="NAME=A,B,C",
        help="a setting's values, such as k=1,5,25 or angle=0,15,...,180: side by side, "
        "as a GIF's or MP4's frames, or as a web page's slider",
    )
    add("--fps", metavar="N", type=float, help="the frames a second of a GIF or MP4")


def check_options(options: Namespace) -> None:
    """Refuse what cannot be done, before any work."""
    suffix = options.output.suffix.lower()
    if suffix == ".mp4" and (advice := how_to_get_mp4()):
        raise Refusal(advice)
    if options.fps is not None and suffix not in _FILMS:
        raise Refusal("--fps applies only to a GIF or an MP4.")
    if options.sweep and options.updates is not None:
        raise Refusal("--updates plays a training run, so it does not go with --sweep.")
    if suffix == ".html":
        refuse(options, "to a web page", "width", "updates", "no_title")


def sweep(scene: Scene, style: Style, options: Namespace) -> None:
    is_animated = options.output.suffix.lower() in _FILMS
    usual = ANIMATION_PIXELS if is_animated else style.pixels
    rate = USUAL_RATE if options.fps is None else options.fps
    pixels = usual if options.width is None else options.width
    request = SweepRequest(options.sweep, is_animated, rate)
    request.write(scene, style, not options.no_title, options.output, pixels)
    if len(scene.panes) > 1 and not is_animated:
        options.notes.append("Of the compared canvases, the figure shows the active one.")


def web_page(document: Document, options: Namespace) -> None:
    from gui.core.io.web.page import write_web_page

    if options.sweep and len(document.groups) > 1:
        raise Refusal("--sweep is about one scene; add --scene N.")
    scenes, shared = web_style(document.states(not options.no_answers), options)
    write_web_page(
        scenes, style_for(shared, "slide"), options.output, options.sweep or "", options.with_notes
    )
    options.notes += faults(*document.prepared)
