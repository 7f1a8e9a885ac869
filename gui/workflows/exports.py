"""Exports datasets, figures and models, to a file or to the clipboard.

The writers and dialogs are imported on first use, to keep the launch quick.
"""

import io
import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData, QStringListModel
from PySide6.QtGui import QGuiApplication, QImage

from algorithms.arrays import Indices
from algorithms.errors import NoModel
from gui.core.analysis.pipeline import fit_classifier
from gui.core.analysis.reduction import Inputs, on_canvas
from gui.core.analysis.result import Fitted
from gui.core.document import edits
from gui.core.document.scene import Scene
from gui.core.io.disk import FileError, protect_inputs
from gui.core.io.figures.styles import numbered, paired, style_for
from gui.core.io.model_json import write_model
from gui.core.pictures.cards import Card
from gui.core.pictures.summary import stopped_sentence
from gui.core.pictures.text import counted
from gui.dialogs.paths import Kinds, ask_to_save
from gui.dialogs.question import ask_either, require_accepted
from gui.dialogs.task import run_task

from .guard import FileCommands, guarded

if TYPE_CHECKING:
    from gui.core.io.figures.request import ExportRequest
    from gui.dialogs.figure import FigureDialog


class Exports(FileCommands):
    @guarded
    def dataset(self, with_predictions: bool = False) -> None:
        from gui.core.io.datasets import WRITABLE, write_dataset

        scene = self.session.scene

        def write(path: Path) -> None:
            write_dataset(
                scene.dataset.without_filler(),
                path,
                _predictions(scene) if with_predictions else None,
            )

        self._export(
            "Export dataset", WRITABLE, write, caveat=self._caveat if with_predictions else ""
        )

    @guarded
    def reduced(self) -> None:
        from gui.core.io.datasets import WRITABLE, write_dataset

        scene = self.session.scene
        self._export(
            "Export the components",
            WRITABLE,
            lambda path: write_dataset(on_canvas(scene).dataset, path),
            caveat=self._caveat,
        )

    @guarded
    def model(self) -> None:
        scene = self.session.scene
        self._export(
            "Export model",
            {"JSON": (".json",)},
            lambda path: write_model(_fitted(scene), path),
            caveat=self._caveat,
        )

    @guarded
    def figure(self, card: str = "") -> None:
        from gui.dialogs.figure import FigureDialog

        self.session.scene.require_canvas()
        analysis = self.session.latest_analysis
        updates = analysis.run.length if analysis and analysis.run else 0
        dialog = FigureDialog(self.window, self.session.document, updates, card, analysis=analysis)
        request, kinds = _requested(dialog)
        if (style := dialog.style_to_save) != self.session.scene.figure:
            self.session.edit("style the figure", edits.set_figure_style, style)
        if request.is_question:
            self._export_several("Export question and answer", kinds, request.write, paired)
        else:
            self._export("Export figure", kinds, request.write, f" - {card}" if card else "")

    @guarded
    def save_numbers(self, name: str, card: Card) -> None:
        from gui.core.io.plot_csv import write_numbers

        self._export(
            "Save the plot's numbers",
            {"CSV": (".csv",)},
            lambda path: write_numbers(card.table(), path),
            f" - {name}",
        )

    @guarded
    def copy_numbers(self, card: Card) -> None:
        from gui.core.io.plot_csv import numbers_text

        text = run_task(self.window, "Copying…", lambda: numbers_text(card.table(), "\t"))
        QGuiApplication.clipboard().setText(text)
        self.session.message.emit("The plot's numbers are on the clipboard.", False)

    @guarded
    def slides(self) -> None:
        from gui.dialogs.figure import FigureDialog

        self.ask_to_keep_changes("Export")
        request, kinds = _requested(
            FigureDialog(self.window, self.session.document, 0, slides=True)
        )
        files = partial(numbered, count=len(request.slides))
        self._export_several("Export all scenes", kinds, request.write, files)

    @guarded
    def copy_figure(self) -> None:
        from gui.dialogs.figure import last_preset

        self.session.scene.require_canvas()
        scene, preset, content = self.session.scene, last_preset(), _empty_mime_data()
        image, vectors = run_task(self.window, "Drawing…", lambda: _for_clipboard(scene, preset))
        content.setImageData(image)
        for kind, data in vectors.items():
            content.setData(kind, data)
        QGuiApplication.clipboard().setMimeData(content)
        self.session.message.emit("The figure is on the clipboard.", False)

    @guarded
    def copy_dataset(self) -> None:
        from gui.core.io.datasets import to_clipboard_text

        data = self.session.scene.dataset.without_filler()
        text = run_task(self.window, "Copying…", lambda: to_clipboard_text(data))
        QGuiApplication.clipboard().setText(text)
        self.session.message.emit(f"Copied {counted(len(data), 'row')} to the clipboard.", False)

    @guarded
    def copy_script(self) -> None:
        from gui.core.io.script import Script

        scene, files, note = self.session.scene, list(self.session.inputs), ""
        try:
            script = run_task(self.window, "Writing the script…", lambda: Script(scene, files))
        except NoModel as problem:
            raise FileError(f"There is no model yet. {problem}") from problem
        if script.needs_data_file:
            title = "Too many points for a script: save them for it to load"
            path = self._ask_for_path(title, self.session.name, {"NumPy": (".npz",)})
            run_task(self.window, f"Writing {path.name}…", lambda: script.write_data(path))
            note = f"It loads its points from {path.name}."
        QGuiApplication.clipboard().setText(script.text())
        self.session.message.emit(f"The script is on the clipboard. {note}".strip(), False)

    def _export(
        self,
        title: str,
        kinds: Kinds,
        write: Callable[[Path], None],
        ending: str = "",
        caveat: str = "",
    ) -> None:
        path = self._ask_for_path(title, self.session.name + ending, kinds)
        run_task(self.window, f"Writing {path.name}…", lambda: write(path))
        self.session.message.emit(f"Exported {path.name}. {caveat}".strip(), False)

    def _export_several(
        self,
        title: str,
        kinds: Kinds,
        write: Callable[[Path], None],
        files_for: Callable[[Path], list[Path]],
    ) -> None:
        """Export files that are named after the chosen one, and ask before replacing any."""
        while True:
            files = files_for(path := self._ask_for_path(title, self.session.name, kinds))
            protect_inputs(self.session.inputs, files)
            taken = [file for file in files if file != path and os.path.lexists(file)]
            question = f"{taken[0].name} exists already." if taken else ""
            if not taken or not ask_either(self.window, question, "Choose another name", "Replace"):
                break
        run_task(self.window, f"Writing {path.name}…", lambda: write(path))
        between = " and " if len(files) == 2 else " to "
        names = between.join(dict.fromkeys([files[0].name, files[-1].name]))
        self.session.message.emit(f"Exported {names}.", False)

    @property
    def _caveat(self) -> str:
        analysis = self.session.latest_analysis
        return " ".join(map(stopped_sentence, analysis.stopped if analysis else ()))

    def _ask_for_path(self, title: str, name: str, kinds: Kinds) -> Path:
        """Ask where to export. An input is never proposed, in any format, and is refused."""
        session = self.session
        names = session.scene.dataset.source, *(path.name for path in session.inputs)
        taken = {name.casefold() for name in names}
        suffixes = [suffix for kind in kinds.values() for suffix in kind]
        while any((name + suffix).casefold() in taken for suffix in suffixes):
            name += " - export"
        path = ask_to_save(self.window, title, name, kinds)
        protect_inputs(session.inputs, [path])
        return path


def _empty_mime_data() -> QMimeData:
    """Return one that Qt made: one made in Python crashes if it is on the clipboard at exit."""
    model = QStringListModel([""])
    content = model.mimeData([model.index(0)])
    content.clear()
    return content


def _for_clipboard(scene: Scene, preset: str) -> tuple[QImage, dict[str, bytes]]:
    """Return the figure as an image, and as vectors by their media types."""
    from gui.core.io.figures.export import write_still
    from gui.core.io.figures.request import ExportRequest
    from gui.dialogs.preview import image_of

    style, vectors = style_for(scene.figure, preset), {}
    page = ExportRequest(scene, style).page()
    for kind, suffix in (("image/svg+xml", ".svg"), ("application/pdf", ".pdf")):
        write_still(page, style, suffix, stream := io.BytesIO(), None)
        vectors[kind] = stream.getvalue()
    return image_of(page, style, style.pixels), vectors


def _requested(dialog: "FigureDialog") -> tuple["ExportRequest", Kinds]:
    require_accepted(dialog)
    return dialog.request, {dialog.formats.currentText(): (dialog.suffix,)}


def _fitted(scene: Scene) -> Fitted:
    try:
        return fit_classifier(Inputs.of(scene).sample(), scene.spec).at_step(scene.step)
    except NoModel as problem:
        raise FileError(f"There is no model yet. {problem}") from problem


def _predictions(scene: Scene) -> Indices:
    return _fitted(scene).for_every_row()
