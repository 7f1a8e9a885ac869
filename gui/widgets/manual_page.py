"""A page of the manual, set in the window's theme. It reads only the manual's own files."""

from collections.abc import Iterator

from PySide6.QtCore import QEvent, Qt, QUrl
from PySide6.QtGui import (
    QColor,
    QImage,
    QResizeEvent,
    QTextBlock,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextFrameFormat,
    QTextLength,
    QTextTable,
    QTextTableCellFormat,
)
from PySide6.QtWidgets import QFrame, QTextBrowser, QTextEdit

from gui import theme
from gui.core.io import manual
from gui.core.pictures.palette import Role

_MARGIN, _WIDEST_IMAGE = 24, 720
_Markdown = QTextDocument.MarkdownFeature


def _shade(role: Role, share: float = 1) -> QColor:
    return QColor(*theme.palette().on_paper(role, share))


class ManualPage(QTextBrowser):
    def __init__(self) -> None:
        self.page, self.headings = "", dict[str, QTextBlock]()
        super().__init__(openLinks=False)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setAccessibleName("Page of the manual")
        self.document().setUndoRedoEnabled(False)
        self._colours = theme.palette()

    def show_link(self, link: str) -> None:
        page, _, anchor = link.partition("#")
        if page != self.page:
            self._load(page)
        heading, layout = self.headings.get(anchor), self.document().documentLayout()
        layout.documentSize()  # finishes the layout, and so the scroll bar's range
        top = layout.blockBoundingRect(heading).top() - _MARGIN if heading else 0
        self.verticalScrollBar().setValue(round(top))

    def highlight(self, words: list[str]) -> None:
        """Mark the words, and bring into view the first that is not above the view."""
        marks = []
        for word in filter(lambda it: len(it) > 1, words):
            cursor = QTextCursor(self.document())
            while not (cursor := self.document().find(word, cursor)).isNull():
                marks.append(mark := QTextEdit.ExtraSelection())
                mark.cursor = cursor
                mark.format.setBackground(_shade("accent", 0.3))
        self.setExtraSelections(marks)
        tops = (self.cursorRect(mark.cursor).top() for mark in marks)
        first, bar = min((top for top in tops if top >= 0), default=0), self.verticalScrollBar()
        if first > self.height() - 2 * _MARGIN:
            bar.setValue(bar.value() + first - self.height() // 3)

    def loadResource(self, kind: int, name: QUrl | str) -> QImage:
        path = (manual.FOLDER / QUrl(name).toString()).resolve()
        image = QImage(str(path)) if path.is_relative_to(manual.FOLDER.resolve()) else QImage()
        if image.isNull():
            return image
        width = round(_WIDEST_IMAGE * self.devicePixelRatio())
        return image.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if self.page and self._colours is not theme.palette():
            place = self.verticalScrollBar().value()
            self._load(self.page)
            self.document().documentLayout().documentSize()
            self.verticalScrollBar().setValue(place)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Keep the line at the top where it is."""
        top = self.cursorForPosition(self.rect().topLeft())
        bar, before = self.verticalScrollBar(), self.cursorRect(top).top()
        super().resizeEvent(event)
        bar.setValue(bar.value() + self.cursorRect(top).top() - before)

    def _load(self, page: str) -> None:
        self.page, self.headings, self._colours = page, {}, theme.palette()
        self.setStyleSheet(f"QTextBrowser {{ background: {self._colours.hex('paper')}; }}")
        self.setExtraSelections([])
        document = self.document()
        features = _Markdown.MarkdownDialectGitHub | _Markdown.MarkdownNoHTML
        document.setMarkdown(manual.markdown(page), features)
        document.setDocumentMargin(_MARGIN)
        (whole := QTextCursor(document)).beginEditBlock()  # one layout, at the end
        for block in self._blocks():
            self._style_block(block)
            self._style_runs(block)
        for frame in document.rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                _style_table(frame)
        whole.endEditBlock()

    def _blocks(self) -> Iterator[QTextBlock]:
        block = self.document().begin()
        while block.isValid():
            yield block
            block = block.next()

    def _style_block(self, block: QTextBlock) -> None:
        cursor, form = QTextCursor(block), block.blockFormat()
        above, below = (0, 0) if cursor.currentTable() else (2, 4) if block.textList() else (10, 10)
        if form.headingLevel():
            self.headings.setdefault(manual.anchor(block.text()), block)
            above, below = 26 if block.position() else 0, 8
        elif form.hasProperty(QTextFormat.Property.BlockCodeFence):
            above = below = 0
            form.setBackground(_shade("muted", 0.1))
            form.setNonBreakableLines(False)
        form.setTopMargin(above)
        form.setBottomMargin(below)
        form.setLineHeight(3, form.LineHeightTypes.LineDistanceHeight.value)
        if form.hasProperty(QTextFormat.Property.BlockCodeFence):
            form.setLineHeight(0, form.LineHeightTypes.SingleHeight.value)  # no gaps in the shade
        cursor.setBlockFormat(form)

    def _style_runs(self, block: QTextBlock) -> None:
        for run in block.textFormats():
            old, new, cursor = run.format, QTextCharFormat(), QTextCursor(block)
            if old.isImageFormat():
                width = QTextLength(QTextLength.Type.PercentageLength, 100)
                new.setProperty(QTextFormat.Property.ImageMaxWidth, width)
                new.setProperty(QTextFormat.Property.ImageWidth, float(_WIDEST_IMAGE))
            elif old.isAnchor():
                new.setForeground(_shade("accent"))
            elif old.fontFixedPitch() or old.hasProperty(QTextFormat.Property.FontFamilies):
                new.setProperty(QTextFormat.Property.FontPixelSize, self.fontInfo().pixelSize())
            cursor.setPosition(block.position() + run.start)
            cursor.setPosition(cursor.position() + run.length, QTextCursor.MoveMode.KeepAnchor)
            cursor.mergeCharFormat(new)


def _style_table(table: QTextTable) -> None:
    form, cells = table.format(), QTextTableCellFormat()
    form.setBorder(0)
    form.setBorderCollapse(True)
    form.setCellSpacing(0)
    form.setCellPadding(5)
    form.setWidth(QTextLength(QTextLength.Type.PercentageLength, 100))
    table.setFormat(form)
    cells.setBottomBorder(1)
    cells.setBottomBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
    cells.setBottomBorderBrush(_shade("muted", 0.3))
    for row in range(table.rows()):
        for column in range(table.columns()):
            table.cellAt(row, column).setFormat(cells)
