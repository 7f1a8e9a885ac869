"""Commands on many features that need a background task: projections, pictures, axes."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
from PySide6.QtWidgets import QFileDialog

from algorithms.progress import Cancelled
from gui.core.analysis.best_features import chosen_again
from gui.core.analysis.reduction import project
from gui.core.document import edits, feature_edits
from gui.core.document.scene import Scene
from gui.dialogs.paths import ask_to_open
from gui.dialogs.task import run_task

from .guard import FileCommands, guarded

_LONGEST_SIDE = 256  # pixels of a picture whose SVD follows a slider


class ProjectionCommands(FileCommands):
    @guarded
    def view_through(self, method: str | None, standardise: bool | None = None) -> None:
        scene = self.session.scene
        if standardise is None:
            standardise = bool(scene.view.reduction and scene.view.reduction.standardise)
        projected = run_task(
            self.window,
            "Projecting…",
            lambda: self.session.cache.run(project, scene, method, standardise),
        )
        self.session.edit("choose the view", lambda _: projected)

    @guarded
    def hold_out(self, text: str, change: Callable[[Scene], Scene]) -> None:
        """Change the test rows. Axes that the app chose are chosen again without them."""
        before = self.session.scene
        if before.view.is_best_pair:
            best = run_task(self.window, "Choosing the axes…", lambda: chosen_again(change(before)))
            self.session.edit(text, lambda _: best)
        else:
            self.session.edit(text, change)
        after, news = self.session.scene, []
        if after.view.axes != before.view.axes:
            news.append("The axes changed to the best pair for the training rows alone.")
        cells = tuple(after.dataset.filled.T)
        if np.any(after.dataset.X[cells] != before.dataset.X[cells]):
            news.append("The gaps were filled again, with the training rows' medians.")
        if news:
            self.session.message.emit(" ".join(news), False)

    def toggle_standardising(self) -> None:
        if reduction := self.session.scene.view.reduction:
            self.view_through(reduction.method, not reduction.standardise)

    @guarded
    def open_picture(self) -> None:
        from gui.core.io.images import KINDS, read_grey

        path = ask_to_open(self.window, "A picture to take apart", KINDS)
        grey = run_task(self.window, "Reading…", lambda: read_grey(path, _LONGEST_SIDE))
        picture = {"picture": grey.tobytes(), "picture_width": grey.shape[1], "rank": 10}
        self.session.edit("open a picture", feature_edits.study_matrix, source="picture", **picture)
        self.session.change_view(edits.open_panel, "svd")
        self.session.inputs.add(path)
        self.session.replaced.emit()

    @guarded
    def open_folder(self) -> None:
        from gui.core.io.images import pictures_in, read_folder

        folder = QFileDialog.getExistingDirectory(self.window, "A subfolder for each class")
        if not folder:
            raise Cancelled
        scene = self.session.scene

        def read() -> tuple[Scene, list[Path]]:
            data = read_folder(Path(folder))
            return project(edits.use_dataset(scene, data), "pca"), pictures_in(Path(folder))

        shown, files = run_task(self.window, "Reading…", read)
        self.session.inputs.update(files)
        self.session.replace_data("open pictures", lambda _: edits.open_panel(shown, "features"))
