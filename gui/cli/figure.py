"""The `figure` command and its options. Writers are imported on use, as matplotlib is slow."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from algorithms.errors import Refusal
from gui.core.analysis.reduction import Inputs
from gui.core.document import edits
from gui.core.document.document import Document
from gui.core.io.figures.styles import (
    ANIMATION_PIXELS,
    ANIMATIONS,
    STILLS,
    USUAL_UPDATES,
    numbered,
    style_for,
)
from gui.core.pictures.formulas import faults, faults_in
from gui.core.pictures.page import PageBuilder

from . import class_styles, question, sweeps
from .figure_style import add_style_options, refuse, slides_style, typed_style
from .options import read
from .subcommands import check_outputs, note_left_out, note_warnings

_SCENE_OPTIONS = (
    "features",
    "test",
    "classifier",
    "set",
    "project",
    "positive",
    "threshold",
    "fill_gaps",
)


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("-o", "--output", required=True, type=Path, help="a .pdf, .svg, .png, .gif, .mp4 or .html")
    add("--width", metavar="PIXELS", type=int, help="of a PNG, GIF or MP4")
    add(
        "--updates",
        metavar="N",
        type=int,
        help=f"animate at most N updates (default {USUAL_UPDATES}); gives a PDF a page each",
    )
    add("--no-answers", action="store_true", help="stop each scene before its first answer")
    add(
        "--notes",
        dest="with_notes",
        action="store_true",
        help="put the speaker's notes below a lesson's slides",
    )
    sweeps.add_options(parser)
    question.add_options(parser)
    add_style_options(parser)
    class_styles.add_options(parser)


def figure(options: Namespace) -> None:
    from gui.core.io.figures.export import write_animation, write_figure
    from gui.core.io.figures.panels import figure_page

    suffix = options.output.suffix.lower()
    if suffix not in (known := {*STILLS.values(), *ANIMATIONS.values(), ".html"}):
        raise Refusal(f"The figure's name must end in one of {', '.join(sorted(known))}.")
    sweeps.check_options(options)
    document = class_styles.with_class_styles(read(options)[1], options)
    question.check_options(document, options)
    if suffix == ".html":
        _check_lesson_options(document, options)
        sweeps.web_page(document, options)
        return
    is_still, scene = suffix in STILLS.values() and options.updates is None, document.scene
    is_one_scene = options.scene is not None or options.sweep or options.question
    if document.is_lesson and is_still and not is_one_scene:
        _slides(document, options)
        return
    if options.with_notes:
        raise Refusal("--notes applies only to all of a lesson's slides, or its web page.")
    typed = typed_style(scene.figure, options)
    scene = edits.set_figure_style(scene, typed)
    options.notes += faults_in(typed.title, typed.xlabel, typed.ylabel)
    options.notes += faults_in(*(it.text for it in scene.annotations))
    if len(scene.dataset.features) > 2 and scene.fit_on == "axes" and not scene.view.reduction:
        options.notes.append(
            "The figure fits “{}” and “{}” alone; --features picks others.".format(
                *scene.axis_names
            )
        )
    note_left_out(Inputs.of(scene).sample(), options)
    if options.question:
        question.write(scene, options)
        return
    if options.sweep:
        refuse(options, "to a sweep", "cards")
        style = style_for(typed, "page" if is_still else "slide")
        sweeps.sweep(scene, style, options)
        return
    if not is_still:
        refuse(options, "to an animation", "cards")
        updates = USUAL_UPDATES if options.updates is None else options.updates
        width = ANIMATION_PIXELS if options.width is None else options.width
        style = style_for(typed, "slide")
        if skipped := write_animation(scene, style, options.output, width, updates, options.fps):
            options.notes.append(
                f"After update {updates:,} it skips {skipped:,} more to the result; see --updates."
            )
        return
    style = style_for(typed)
    builder = PageBuilder(style.width, style.height)
    page, analysis = figure_page(scene, style, builder), builder.analysis
    if scene.pane.kind.is_external and analysis.problem:
        raise Refusal(analysis.problem)
    if analysis.fitted:
        note_warnings(analysis.fitted, options)
    write_figure(page, style, options.output, options.width)


def _slides(document: Document, options: Namespace) -> None:
    from gui.core.io.figures.slides import write_slides

    _check_lesson_options(document, options)
    check_outputs(options, *numbered(options.output, len(document.groups)))
    write_slides(
        document.revealed(not options.no_answers),
        style_for(slides_style(options), "slide"),
        options.output,
        options.width,
        options.with_notes,
    )
    options.notes += faults(*document.prepared)


def _check_lesson_options(document: Document, options: Namespace) -> None:
    if len(document.scenes) > 1 and any(getattr(options, name) for name in _SCENE_OPTIONS):
        raise Refusal("A lesson's slides are drawn as prepared; to change one, add --scene N.")
