"""Shows the manual, the keys and About, and copies a bug report. Each loads at its first use."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QDialog, QMainWindow

from gui.dialogs.keys import KeysDialog
from gui.panels.overlays import Banner
from gui.session import Session

if TYPE_CHECKING:
    from gui.dialogs.manual import ManualDialog


class HelpCommands(QObject):
    def __init__(self, window: QMainWindow, session: Session, banner: Banner) -> None:
        super().__init__(window)
        self._window, self._banner = window, banner
        self._manual: ManualDialog | None = None
        self._traceback = ""  # of the last error
        session.definition_wanted.connect(self._define)
        session.crashed.connect(self._offer_details)

    def manual(self, link: str | None = None) -> None:
        from gui.dialogs.manual import ManualDialog

        self._manual = self._manual or ManualDialog(self._window)
        self._manual.open_at(link)

    def keys(self) -> None:
        _show(KeysDialog(self._window, self._window.menuBar()))

    def about(self) -> None:
        from gui.dialogs.about import AboutDialog

        _show(AboutDialog(self._window))

    def copy_details(self) -> None:
        from gui.core.io.installation import versions

        QGuiApplication.clipboard().setText(f"{versions()}\n\n{self._traceback}".strip())
        what = "the versions and where the last error arose" if self._traceback else "the versions"
        self._banner.say(f"Copied {what}, with none of your data.")

    def _define(self, card: str) -> None:
        from gui.core.io.manual import CARD_LINKS

        self.manual(CARD_LINKS.get(card))

    def _offer_details(self, error: BaseException) -> None:
        from gui.core.io.installation import private_traceback

        self._traceback = private_traceback(error)
        self._banner.say(self._banner.message.text(), True, {"Copy details": self.copy_details})


def _show(dialog: QDialog) -> None:
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.show()
