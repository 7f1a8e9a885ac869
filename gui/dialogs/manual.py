"""The manual: its contents or the results of a search, beside a page."""

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QFrame, QLineEdit, QTreeWidget, QTreeWidgetItem, QWidget

from gui.core.io import manual
from gui.widgets.basic import button, column, describe, label, row, widget_with
from gui.widgets.manual_page import ManualPage

_LINK = Qt.ItemDataRole.UserRole


class ManualDialog(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Manual")
        self._sections = [it for page in manual.pages() for it in manual.sections(page)]
        self._visited: list[tuple[str, int]] = []  # pages left by a link, and how far down
        self.query = QLineEdit(placeholderText="Search", clearButtonEnabled=True)
        describe(self.query, "Search", "Find the sections that hold all of these words")
        self.back = button("Back", self._go_back, "Go back to where the last link was")
        self.back.setEnabled(False)
        self.contents, self.text = QTreeWidget(), ManualPage()
        self.contents.setHeaderHidden(True)
        self.contents.setFrameShape(QFrame.Shape.NoFrame)
        self.contents.setAccessibleName("Contents")
        self.contents.setIndentation(14)
        self.contents.setStyleSheet("QTreeView::item { padding: 3px 0; }")
        self.found = label(style="quiet")
        left = widget_with(column(row(self.query, self.back), self.found, self.contents, margin=10))
        left.setObjectName("left")
        left.setFixedWidth(270)
        self.setLayout(row(left, self.text, spacing=0))
        self.resize(min(1060, parent.width()), min(720, parent.height()))
        self._list()
        self.query.textChanged.connect(self._list)
        self.query.returnPressed.connect(self._next_result)
        self.contents.currentItemChanged.connect(self._show_item)
        self.contents.itemClicked.connect(self._show_item)
        self.text.anchorClicked.connect(self._follow)
        QShortcut(QKeySequence.StandardKey.Find, self, self._start_search)
        QShortcut(QKeySequence.StandardKey.Back, self, self.back.click)

    def open_at(self, link: str | None) -> None:
        """Come to the front at a link; without one, where the reader left off."""
        self.show()
        self.raise_()
        self.activateWindow()
        if link or not self.text.page:
            self._go_to(link or manual.FIRST_PAGE)
        self._start_search()

    def _start_search(self) -> None:
        self.query.setFocus()
        self.query.selectAll()

    def _list(self) -> None:
        query = self.query.text().strip()
        listed = manual.search(self._sections, query) if query else self._sections
        self.contents.clear()
        self._items: dict[str, QTreeWidgetItem] = {}  # by link
        pages: dict[str, QTreeWidgetItem] = {}
        titles = {it.page: it.title for it in self._sections if it.level == 1}
        for section in listed:
            if section.page not in pages:
                page = pages[section.page] = QTreeWidgetItem(self.contents, [titles[section.page]])
                page.setData(0, _LINK, section.page)
                page.setExpanded(bool(query))
            item = pages[section.page]
            if section.level > 1:
                item = QTreeWidgetItem(item, [section.title])
                item.setData(0, _LINK, section.link)
            self._items[section.link] = item
        self.found.setText(f"Found in {len(listed)} of {len(self._sections)} sections")
        self.found.setVisible(bool(query))
        self.text.highlight([])
        if query:
            self._next_result()

    def _next_result(self) -> None:
        if self.query.text().strip() and (items := list(self._items.values())):
            current = self.contents.currentItem()
            at = next((at for at, item in enumerate(items) if item is current), -1)
            self.contents.setCurrentItem(items[(at + 1) % len(items)])

    def _show_item(self, item: QTreeWidgetItem | None) -> None:
        if item:
            self.text.show_link(item.data(0, _LINK))
            self.text.highlight(self.query.text().split())

    def _go_to(self, link: str) -> None:
        self.query.clear()
        items = self._items.values()
        if item := next((it for it in items if it.data(0, _LINK) == link), None):
            self.contents.setCurrentItem(item)
            item.setExpanded(True)
        self.text.show_link(link)

    def _follow(self, url: QUrl) -> None:
        page = url.path() or self.text.page
        if url.isRelative() and page.endswith(".md") and (manual.FOLDER / page).is_file():
            self._visited.append((self.text.page, self.text.verticalScrollBar().value()))
            self.back.setEnabled(True)
            self._go_to(f"{page}#{url.fragment()}".rstrip("#"))

    def _go_back(self) -> None:
        page, place = self._visited.pop()
        self.back.setEnabled(bool(self._visited))
        self._go_to(page)
        self.text.verticalScrollBar().setValue(place)
