"""The command line. Qt is imported only to open the window, and NumPy only once it is set up."""

import argparse
import errno
import io
import os
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NoReturn

from gui.core.version import VERSION

_COMMANDS = {
    "info": "say what a file holds",
    "evaluate": "fit a classifier on all chosen features and count its errors",
    "figure": "export the picture, the animation of a stepwise run, or a lesson's slides",
    "convert": "write a dataset in another format",
    "generate": "write a seeded dataset whose truth is known",
}
_DATASETS = "a .csv, .xlsx, .arff, .npz, .mat or .blab"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}; see {self.prog} --help.\n")


def run(arguments: Sequence[str]) -> int:
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # pythonw has neither
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
    try:
        try:
            return _run(arguments)
        finally:
            print(end="", flush=True)  # a failure at exit would be past catching
    except OSError as error:
        # A pipe closes when its reader, such as head, has seen enough.
        closed_pipe = (errno.EPIPE, errno.EINVAL) if os.name == "nt" else (errno.EPIPE,)
        if error.filename or error.errno not in closed_pipe:
            print(f"{error.filename or 'Output'}: {error.strerror or error}.", file=sys.stderr)
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # drops what is buffered
        return 1


def _run(arguments: Sequence[str]) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    if arguments and arguments[0] in _COMMANDS:
        return _run_command(arguments[0], arguments[1:])
    return _run_window(arguments)


def _run_command(command: str, arguments: Sequence[str]) -> int:
    from algorithms.errors import Refusal
    from gui.core.analysis.cache import Cache

    from . import figure, subcommands

    options = _command_parser(command).parse_args(
        arguments, argparse.Namespace(command=command, notes=[])
    )
    try:
        subcommands.check_outputs(options)
        module = figure if options.command == "figure" else subcommands
        Cache().run(getattr(module, options.command), options)
    except Refusal as error:
        print(" ".join(str(error).split()), file=sys.stderr)
        return 1
    except MemoryError:
        print("There is not enough memory for that; use fewer rows or features.", file=sys.stderr)
        return 1
    sys.stderr.writelines(f"{note}\n" for note in options.notes)
    return 0


def _run_window(arguments: Sequence[str]) -> int:
    parser = _Parser(
        prog="boundarylab",
        description="Opens the window, with FILE if one is given.",
        epilog="commands, which need no display (each has its own --help):\n"
        + "\n".join(f"  {name:<10}{summary}" for name, summary in _COMMANDS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("file", metavar="FILE", nargs="?", type=Path, help="a dataset or a .blab")
    parser.add_argument("--version", action="version", version=f"Boundary Lab {VERSION}")
    _add_model_options(parser, "a parameter of the classifier")
    options = parser.parse_args(arguments)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads would spin on our cores
    from gui.app import open_window

    if not (options.classifier or options.set):
        return open_window(options.file)
    from algorithms.errors import Refusal
    from gui.core.document.scene import Scene

    from .options import classifier_id, configured

    try:
        classifier = options.classifier and classifier_id(options.classifier)
        choose = partial(configured, classifier=classifier, settings=options.set)
        if classifier:  # otherwise the file says whose settings they are
            choose(Scene())
    except Refusal as error:
        print(error, file=sys.stderr)
        return 1
    return open_window(options.file, choose)


def _add_model_options(parser: argparse.ArgumentParser, parameters: str) -> None:
    parser.add_argument(
        "--classifier",
        metavar="ID",
        help="such as fisher, sklearn.svm.NuSVC or mine.py; default: a .blab's own, or knn",
    )
    parser.add_argument(
        "--set",
        metavar="NAME=VALUE",
        action="append",
        default=[],
        help=f"standardise, basis, or {parameters}",
    )


def _command_parser(command: str) -> argparse.ArgumentParser:
    from algorithms.catalogue import MODELS
    from algorithms.projections import PROJECTIONS

    parser = _Parser(prog=f"boundarylab {command}", description=_COMMANDS[command])
    parser.set_defaults(test=None, test_labels=None, output=None)
    add = parser.add_argument
    if command == "generate":
        from algorithms.generators import GENERATORS

        settings = dict.fromkeys(name for it in GENERATORS.values() for name in it.parameters())
        parser.set_defaults(file=None, labels=None)
        add("generator", metavar="NAME", choices=GENERATORS, help=", ".join(GENERATORS))
        add("output", metavar="OUT", type=Path, help=_DATASETS)
        add("--set", metavar="NAME=VALUE", action="append", default=[], help=", ".join(settings))
        return parser
    add("file", metavar="FILE", type=Path, help="a dataset or a .blab")
    add("--scene", metavar="N", type=int, help="work on this one scene of a lesson")
    add("--label", metavar="COLUMN", help="the class column, by name or by number from 1")
    add("--features", metavar="A,B", help="the feature columns, likewise")
    add("--sheet", help="the sheet of a workbook, or the file in a zip archive")
    add("--encoding", metavar="NAME", help="the encoding of text files, such as windows-1251")
    add("--labels", metavar="FILE", type=Path, help="a second file that holds the labels")
    if command in ("info", "evaluate"):
        add("--json", action="store_true", help="print JSON")
    if command != "info":
        parameters = (
            f"{name}: {', '.join(k.factory.parameters()) or 'none'}" for name, k in MODELS.items()
        )
        add("--project", choices=PROJECTIONS, help="fit a projection on the training rows first")
        add("--components", metavar="K", type=int, help="how many to keep (default 2)")
        add("--fill-gaps", action="store_true", help="with the training rows' medians")
        add("--test", metavar="FILE", type=Path, help="a second file of test rows")
        add("--test-labels", metavar="FILE", type=Path, help="a file that holds their labels")
        _add_model_options(parser, f"a parameter ({'; '.join(parameters)})")
        add("--positive", metavar="CLASS", help="the positive class; of two, the second by default")
        add("--threshold", metavar="T", help="the least probability or score that is positive")
    if command == "evaluate":
        add("--folds", metavar="N", type=int, help="cross-validate on the training rows")
        add(
            "--model",
            dest="output",
            metavar="OUT",
            type=Path,
            help="write the model's numbers as JSON",
        )
    if command == "figure":
        from .figure import add_options

        add_options(parser)
    if command == "convert":
        add("output", metavar="OUT", type=Path, help=_DATASETS)
        add("--predictions", action="store_true", help="add the classifier's predictions")
    return parser
