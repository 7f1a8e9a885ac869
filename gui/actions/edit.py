"""The Edit menu, with the tools."""

from functools import partial

import numpy as np

from gui.canvas.toolbox import ANNOTATION_TOOLS, POINT_TOOLS, TOOLS
from gui.core.document import annotation_edits, edits
from gui.session import Session
from gui.workflows.documents import Documents
from gui.workflows.exports import Exports

from .command import Command, Menu


def edit_menu(session: Session, documents: Documents, exports: Exports) -> Menu:
    def select_all() -> None:
        session.tool.choose("select")
        session.tool.select(np.arange(len(session.scene.dataset)))

    def delete() -> None:
        session.edit("delete", edits.delete_points, session.tool.selection)

    def clear() -> None:
        session.edit("clear", edits.clear)

    def clear_annotations() -> None:
        session.edit("clear annotations", annotation_edits.clear)

    def tool(name: str) -> Command:
        it, choose = TOOLS[name], partial(session.tool.choose, name)

        def has_meaning() -> bool:
            return not (it.adds and session.scene.view.reduction)

        return Command(
            name, it.title, it.key, choose, it.help, lambda: session.tool.name == name, has_meaning
        )

    return Menu("&Edit", [
        Command("undo", "&Undo", "Ctrl+Z", session.undo,
                enabled=lambda: bool(session.history.undo_text)),
        Command("redo", "&Redo", "Ctrl+Shift+Z Ctrl+Y", session.redo,
                enabled=lambda: bool(session.history.redo_text)),
        None,
        Command("copy figure", "&Copy figure", "Ctrl+C", exports.copy_figure),
        Command("copy data", "Copy &dataset", "Ctrl+Shift+C", exports.copy_dataset),
        Command("paste", "&Paste dataset", "Ctrl+V", documents.paste),
        None,
        *map(tool, POINT_TOOLS),
        Menu("A&nnotate", [
            *map(tool, ANNOTATION_TOOLS),
            None,
            Command("clear annotations", "Clear annotations", "Shift+Del", clear_annotations,
                    enabled=lambda: bool(annotation_edits.shown(session.scene))),
        ]),
        Command("snap", "Snap to &grid", "G", lambda: session.tool.set_snap(not session.tool.snap),
                checked=lambda: session.tool.snap),
        None,
        Command("select all", "Select a&ll", "Ctrl+A", select_all),
        Command("delete", "Delete selection", "Del Backspace", delete,
                enabled=lambda: len(session.tool.selection) > 0),
        Command("clear", "Clear all points", "Ctrl+Del", clear),
    ])  # fmt: skip
