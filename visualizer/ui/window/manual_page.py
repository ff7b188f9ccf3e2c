"""A page of the manual: Qt's Markdown, with ruled tables, pictures that fit, and headings to link to."""

import re
from collections.abc import Iterator

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import (
    QColor,
    QImage,
    QResizeEvent,
    QTextBlock,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextFrameFormat,
    QTextTable,
)
from PySide6.QtWidgets import QTextBrowser

from visualizer.base.resources import resource
from visualizer.ui.parts.guard import guarded
from visualizer.ui.theme.appearance import look

_MARGIN = 18
_PARAGRAPH_GAP = 8
_PICTURE = re.compile(r"\]\((images/[\w-]+\.png)\)")


def anchor_of(heading: str) -> str:
    """As on GitHub: "C++ and Java" is `c-and-java`."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


@guarded
class ManualPage(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self._pictures: dict[str, QImage] = {}
        self.setOpenLinks(False)
        # A bar that came and went would change the pictures' width, and so the need for it.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.document().setDocumentMargin(_MARGIN)

    def turn_to(self, file: str) -> None:
        text = resource("docs", file).read_text(encoding="utf-8")
        self._pictures = {name: QImage(str(resource("docs", name))) for name in _PICTURE.findall(text)}
        self.setMarkdown(text)
        edit = QTextCursor(self.document())
        edit.beginEditBlock()  # The page is laid out once, at its end.
        self._rule_tables()
        self._space_paragraphs()
        edit.endEditBlock()
        self._fit_pictures()

    def scroll_to_heading(self, anchor: str) -> None:
        for block in self._blocks():
            if block.blockFormat().headingLevel() and anchor_of(block.text()) == anchor:
                self.scroll_to(int(self.document().documentLayout().blockBoundingRect(block).top()))
                return

    def scroll_to(self, top: int) -> None:
        document = self.document()
        document.documentLayout().blockBoundingRect(document.lastBlock())  # Qt lays a long page out lazily.
        self.verticalScrollBar().setValue(top)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_pictures()

    def _blocks(self) -> Iterator[QTextBlock]:
        block = self.document().begin()
        while block.isValid():
            yield block
            block = block.next()

    def _fit_pictures(self) -> None:
        """Qt would shrink them by dropping pixels, which spoils their text."""
        document, ratio = self.document(), self.devicePixelRatioF()
        for name, picture in self._pictures.items():
            width = max(1, min(picture.width(), self.viewport().width() - 2 * _MARGIN))
            fitted = picture.scaledToWidth(int(width * ratio), Qt.TransformationMode.SmoothTransformation)
            fitted.setDevicePixelRatio(ratio)
            document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), fitted)
        if self._pictures:
            document.markContentsDirty(0, document.characterCount())

    def _space_paragraphs(self) -> None:
        """Qt takes the gaps from the font's size in points, and the style sheet gives it in pixels."""
        for block in self._blocks():
            cursor, spaced = QTextCursor(block), block.blockFormat()
            is_code = spaced.hasProperty(QTextFormat.Property.BlockCodeFence)
            gap = 0 if is_code or cursor.currentTable() else _PARAGRAPH_GAP
            spaced.setTopMargin(_MARGIN if spaced.headingLevel() > 1 else gap)
            spaced.setBottomMargin(gap)
            spaced.setLeftMargin(_MARGIN if is_code else 0)
            cursor.setBlockFormat(spaced)

    def _rule_tables(self) -> None:
        for frame in self.document().rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                ruled = frame.format()
                ruled.setCellPadding(5)
                ruled.setBorderCollapse(True)
                ruled.setBorder(1)
                ruled.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
                ruled.setBorderBrush(QColor(look().theme.border))
                frame.setFormat(ruled)
