"""The options of `figure` that set a scene's figure style."""

import re
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, get_args

from algorithms.errors import Refusal
from gui.core.document.figure_style import PARSERS, AxesKind, FigureStyle, LegendPlace
from gui.core.document.scene import Scene
from gui.core.io.figures.styles import STYLES

# Each option, by the field of FigureStyle that it sets.
_OPTIONS: dict[str, tuple[str, dict[str, Any]]] = {
    "preset": (
        "--style",
        {"choices": STYLES, "help": "default: page, or slide for an animation or a lesson"},
    ),
    "size": ("--size", {"metavar": "WxH", "help": "such as 8x6cm or 3x2in"}),
    "font_size": ("--font-size", {"metavar": "POINTS", "help": "as it will be on paper"}),
    "serif": ("--serif", {"help": "set the text in Computer Modern, as LaTeX does"}),
    "transparent": ("--transparent", {"help": "leave out the white background"}),
    "title": ("--title", {"metavar": "TEXT", "help": "with formulas between dollar signs"}),
    "xlabel": ("--xlabel", {"metavar": "TEXT", "help": "likewise, for the axis across"}),
    "ylabel": ("--ylabel", {"metavar": "TEXT", "help": "likewise, for the axis up"}),
    "xlim": ("--xlim", {"metavar": "LOW,HIGH", "help": "the limits across"}),
    "ylim": ("--ylim", {"metavar": "LOW,HIGH", "help": "the limits up"}),
    "axes": ("--axes", {"choices": get_args(AxesKind), "help": "default: numbers"}),
    "tick_step": ("--tick-step", {"metavar": "STEP", "help": "or two, as ACROSS,UP"}),
    "grid": ("--grid", {"help": "draw a line at each tick"}),
    "dots": ("--dots", {"help": "dot the regions instead of tinting them"}),
    "legend": (
        "--legend",
        {
            "choices": get_args(LegendPlace),
            "metavar": "PLACE",
            "help": ", ".join(get_args(LegendPlace)),
        },
    ),
    "cards": ("--cards", {"metavar": "A,B", "help": "cards to add as panels (b), (c) and so on"}),
}
_FOR_SLIDES = ("preset", "size", "serif", "transparent")


def add_style_options(parser: ArgumentParser) -> None:
    parser._negative_number_matcher = re.compile(r"-\.?\d")  # or -3,4 would be taken for an option
    add = parser.add_argument_group("style", "These change what a .blab has saved.").add_argument
    for name, (flag, details) in _OPTIONS.items():
        is_switch = isinstance(getattr(FigureStyle(), name), bool)
        add(flag, dest=name, action=BooleanOptionalAction if is_switch else "store", **details)
    add("--no-title", action="store_true", help="leave out the line above the picture")


def typed_style(saved: FigureStyle, options: Namespace) -> FigureStyle:
    """Return the saved style with the options' values. One that could not show is refused."""
    style = saved
    for name, (flag, _) in _OPTIONS.items():
        if (value := getattr(options, name)) is None:
            continue
        parse: Callable[[Any], Any] = PARSERS.get(name, lambda same: same)
        try:
            style = replace(style, **{name: parse(value)})
        except Refusal as error:
            raise Refusal(f"{flag}: {error}") from None
    if options.no_title:
        refuse(options, "with --no-title", "title")
    if options.no_title or options.title:
        style = replace(style, titled=not options.no_title)
    if style.axes == "none":
        refuse(options, "to a figure without axes", "xlabel", "ylabel")
    if style.axes != "numbers" and not (style.grid or options.question):
        refuse(options, "to a figure with neither ticks nor a grid", "tick_step")
    suffix = options.output.suffix.lower()
    if suffix not in (".png", ".gif", ".mp4"):
        refuse(options, f"to {suffix} files, which have no pixels; see --size", "width")
    if suffix in (".gif", ".mp4"):
        refuse(options, f"to {suffix} files", "transparent")
    return style


def slides_style(options: Namespace) -> FigureStyle:
    """Return the style that all of a lesson's slides share."""
    others = (name for name in _OPTIONS if name not in _FOR_SLIDES)
    refuse(options, "to a lesson's slides; add --scene N for one figure", *others, "no_title")
    return typed_style(FigureStyle(), options)


def web_style(scenes: Sequence[Scene], options: Namespace) -> tuple[list[Scene], FigureStyle]:
    """Return a web page's scenes, and the style that they share. One alone can be restyled."""
    refuse(options, "to a web page", "size", "font_size", "transparent", "title", "cards")
    if len(scenes) > 1:
        return list(scenes), slides_style(options)
    scene = replace(scenes[0], figure=typed_style(scenes[0].figure, options))
    return [scene], FigureStyle(options.preset, serif=scene.figure.serif)


def refuse(options: Namespace, where: str, *names: str) -> None:
    """Refuse the first of these options that was given, saying where it does not apply."""
    for name in names:
        if (value := getattr(options, name)) is not None and value is not False and value != "":
            flag = _OPTIONS[name][0] if name in _OPTIONS else f"--{name.replace('_', '-')}"
            raise Refusal(f"{flag} does not apply {where}.")
