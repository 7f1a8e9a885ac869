"""The `figure` command's options for a question and its answer."""

from argparse import ArgumentParser, Namespace

import numpy as np

from algorithms.errors import Refusal
from gui.core.document import annotation_edits
from gui.core.document.document import Document
from gui.core.document.numerals import parse_number
from gui.core.document.scene import Scene
from gui.core.io.figures.styles import STILLS, paired, style_for

from .figure_style import refuse
from .subcommands import check_outputs


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--question", action="store_true", help="write NAME-question and NAME-answer")
    add("--query", metavar="X,Y", help="the question's query point (default: the scene's own)")


def check_options(document: Document, options: Namespace) -> None:
    if not options.question:
        refuse(options, "without --question", "query")
        return
    refuse(options, "to a question", "sweep", "updates", "cards")
    if options.output.suffix.lower() not in STILLS.values():
        raise Refusal(f"A question's name must end in one of {', '.join(STILLS.values())}.")
    if len(document.scenes) > 1 and options.scene is None:
        raise Refusal("A question is made from one scene; add --scene N.")
    check_outputs(options, *paired(options.output))


def write(scene: Scene, options: Namespace) -> None:
    from gui.core.io.figures.question import write_pair

    if options.query is not None:
        if len(parts := options.query.split(",")) != 2:
            raise Refusal("Write --query as two numbers, such as 1,2.")
        scene = annotation_edits.place_query(scene, np.array([parse_number(it) for it in parts]))
    elif annotation_edits.query_index(scene) is None:
        raise Refusal("The scene has no query point; give one with --query X,Y.")
    write_pair(scene, style_for(scene.figure), options.output, options.width)
