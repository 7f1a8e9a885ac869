"""The File menu."""

from collections.abc import Callable
from functools import partial

from gui.workflows.documents import Documents, recent_files
from gui.workflows.exports import Exports
from gui.workflows.projections import ProjectionCommands

from .command import Command, Menu


def file_menu(
    documents: Documents,
    projections: ProjectionCommands,
    exports: Exports,
    close: Callable[[], object],
) -> Menu:
    predictions = partial(exports.dataset, with_predictions=True)

    def recent() -> dict[str, Callable[[], object]]:
        return {
            f"{path.name}  ({path.parent})": partial(documents.open, path)
            for path in recent_files()
        }

    return Menu("&File", [
        Command("new", "&New", "Ctrl+N", documents.new),
        Command("open", "&Open…", "Ctrl+O", documents.open),
        Menu("Open &recent", [], recent),
        Command("open folder", "Open a folder of pictures…", "Ctrl+Alt+O", projections.open_folder),
        Command("open picture", "Open a picture for SVD…", "Ctrl+Alt+P", projections.open_picture),
        Command("save", "&Save", "Ctrl+S", documents.save),
        Command("save as", "Save &as…", "Ctrl+Shift+S", partial(documents.save, ask=True)),
        None,
        Command("export", "Export &figure…", "Ctrl+E", exports.figure, short="Export"),
        Command("export slides", "Export all sc&enes…", "Ctrl+Shift+E", exports.slides,
                "A PDF with a page a scene, or numbered pictures", short="Export all",
                enabled=lambda: exports.session.document.is_lesson),
        Command("export data", "Export &dataset…", "Ctrl+D", exports.dataset),
        Command("export predictions", "Export with &predictions…", "Ctrl+Shift+D", predictions),
        Command("export reduced", "Export the c&omponents…", "Ctrl+Alt+D", exports.reduced,
                enabled=lambda: exports.session.scene.view.reduction is not None),
        Command("export model", "Export &model…", "Ctrl+Shift+M", exports.model),
        Command("copy script", "Copy as P&ython", "Ctrl+Alt+C", exports.copy_script,
                "A script that repeats this fit"),
        None,
        Command("quit", "&Quit", "Ctrl+Q", close),
    ])  # fmt: skip
