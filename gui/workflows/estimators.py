"""Picking one of scikit-learn's classifiers."""

from algorithms.catalogue import MODELS
from gui.core.document import edits
from gui.dialogs.question import require_accepted
from gui.dialogs.task import run_task

from .guard import FileCommands, guarded


class EstimatorCommands(FileCommands):
    @guarded
    def choose(self) -> None:
        from algorithms import scikit_learn
        from algorithms.models.any_estimator import summary_of
        from gui.dialogs.estimators import EstimatorsDialog

        found = run_task(self.window, "Loading scikit-learn…", scikit_learn.classifiers)
        summaries = {id: summary_of(kind) for id, kind in found.items()}
        dialog = EstimatorsDialog(self.window, summaries, self.session.scene.pane.classifier)
        require_accepted(dialog)
        MODELS.offer(scikit_learn.model_type(dialog.chosen))
        self.session.edit("choose classifier", edits.choose_classifier, dialog.chosen)
