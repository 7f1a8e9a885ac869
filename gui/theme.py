"""The window's colours, style sheet and icons, in a light or a dark theme."""

from functools import cache

from PySide6.QtCore import QObject, QPointF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontInfo,
    QGuiApplication,
    QIcon,
    QPainter,
    QPainterPath,
    QPalette,
    QPen,
    QPixmap,
    QTransform,
)
from PySide6.QtWidgets import QApplication

from gui.core.document.class_style import ClassStyles
from gui.core.pictures.palette import DARK, LETTER_SIZE, LIGHT, SHAPES, Palette, Role
from gui.core.pictures.picture import Symbol
from gui.preferences import preferences

_STYLE = """
#tools {{ border-bottom: 1px solid {faint}; }}
#rule {{ background: {faint}; min-width: 1px; max-width: 1px; margin: 5px 8px; }}
QToolButton {{ border: 1px solid transparent; border-radius: 6px; padding: 4px 6px; }}
QToolButton:hover {{ background: {hover}; }}
QToolButton:checked {{ background: {chosen}; border-color: {outline}; }}
QToolButton::menu-indicator {{ image: none; }}
QToolButton#primary {{ background: {accent}; color: {paper}; font-weight: bold; padding: 5px; }}
QToolButton#primary:disabled {{ background: {faint}; color: {muted}; }}
QToolButton#outlined {{ border-color: {faint}; background: {paper}; padding: 5px 10px; }}
QToolButton#outlined:hover, QToolButton#outlined:focus {{ border-color: {accent}; }}
QToolButton#fold {{ color: {muted}; padding: 1px 0; }}
QToolButton#fold:checked {{ background: none; border-color: transparent; }}
QToolButton:focus, QToolButton#fold:focus {{ border-color: {accent}; }}
QToolButton#card {{ font-weight: bold; padding: 2px 0; }}
QToolButton#numbers {{ color: {muted}; font-size: 11px; padding: 2px 3px; }}
QToolButton#small {{ border-color: {faint}; background: {paper}; padding: 2px 3px; }}
QToolButton#small:hover, QToolButton#small:focus {{ border-color: {accent}; }}
QToolButton#tab {{ color: {muted}; border-radius: 0; border-width: 0 0 2px 0; padding: 6px 7px; }}
QToolButton#tab[open="true"] {{ color: {ink}; border-color: {accent}; }}
QToolButton#tab:focus {{ background: {hover}; }}
QToolButton#tab[open="false"]:focus {{ border-color: transparent; }}
QStackedWidget#panels {{ border-top: 1px solid {faint}; }}
QLabel#heading {{ color: {muted}; font-size: 12px; font-weight: bold; }}
QLabel#framed {{ border: 1px solid {faint}; }}
#captions {{ border-bottom: 1px solid {faint}; }}
#captions, #captions QScrollArea, #captions #content {{ background: {paper}; }}
#left QListView {{ background: transparent; }}
QLabel#quiet {{ color: {muted}; }}
QLabel#invitation {{ font-size: 21px; }}
#left {{ border: none; border-right: 1px solid {faint}; }}
QScrollBar:vertical {{ background: transparent; width: 10px; }}
QScrollBar:horizontal {{ background: transparent; height: 10px; }}
QScrollBar::handle {{ background: {thumb}; border-radius: 3px; margin: 2px; min-height: 24px;
                     min-width: 6px; }}
QScrollBar::handle:horizontal {{ min-height: 6px; min-width: 24px; }}
QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
#stage, #right, #right QScrollArea, #right #content {{ background: {paper}; }}
#right {{ border: none; border-left: 1px solid {faint}; }}
#timeline, QStatusBar {{ border-top: 1px solid {faint}; }}
QDialogButtonBox {{ dialogbuttonbox-buttons-have-icons: 0; }}
QSlider {{ min-height: 18px; }}
QSlider::groove {{ height: 4px; border-radius: 2px; background: {field}; }}
QSlider::sub-page {{ border-radius: 2px; background: {outline}; }}
QSlider::handle {{ width: 12px; margin: -6px 0; border: 2px solid {muted}; border-radius: 8px;
                  background: {paper}; }}
QSlider::handle:hover, QSlider::handle:focus {{ border-color: {accent}; }}
QSlider::handle:disabled {{ border-color: {faint}; }}
QStatusBar::item {{ border: none; }}
QTableView {{ border: none; gridline-color: {hover}; }}
#banner {{ background: {panel}; border: 1px solid {muted}; border-radius: 8px; }}
#banner[error="true"] {{ border: 2px solid {alert}; }}
"""

# Outlines on a 20 × 20 grid.
ICONS = {
    "add": "M10 4v12M4 10h12",
    "move": "M5 3v13l3.500-3.500L11 18l2-1-2.500-5.500H15z",
    "brush": "M5 6h.1M10 4h.1M15 7h.1M9 9h.1M4 12h.1M13 12h.1M8 15h.1M16 15h.1",
    "erase": "M8 16l-5-5 8-8 6 6-7 7zM6.500 7.500l6 6M8 16h9",
    "select": "M3 7V3h4M13 3h4v4M17 13v4h-4M7 17H3v-4",
    "probe": "M10 5a5 5 0 100 10a5 5 0 000-10M10 2v5M10 13v5M2 10h5M13 10h5",
    "text": "M4 6V4h12v2M10 4v12M8 16h4",
    "arrow": "M4 16L16 4M9 4h7v7",
    "line": "M4 16L16 4",
    "pen": "M3 17l1-4L14 3l3 3L7 16zM12 5l3 3",
    "label": "M3 3h7l7 7-7 7-7-7zM7 7h.1",
    "query": "M6.500 7a3.500 3.500 0 115 3.200c-1 .5-1.500 1.200-1.500 2.500M10 16.500h.1",
    "test": "M10 5a5 5 0 100 10a5 5 0 000-10",
    "undo": "M7 4L3 8l4 4M3 8h9a4 4 0 010 8H9",
    "redo": "M13 4l4 4-4 4M17 8H8a4 4 0 000 8h3",
    "fit": "M3 3l5 5M3 7V3h4M17 17l-5-5M17 13v4h-4M17 3l-5 5M13 3h4v4M3 17l5-5M3 13v4h4",
    "export": "M10 3v10M6 9l4 4 4-4M3 14v3h14v-3",
    "play": "M6 4l10 6-10 6z",
    "pause": "M7 4v12M13 4v12",
    "start": "M5 4v12M15 4l-6 6 6 6",
    "end": "M15 4v12M5 4l6 6-6 6",
    "back": "M13 4l-6 6 6 6",
    "forward": "M7 4l6 6-6 6",
    "pass": "M4 4l6 6-6 6M10 4l6 6-6 6",
    "present": "M3 4h14v9H3zM10 13v4M7 17h6",
    "previous scene": "M16 10H4M9 5l-5 5 5 5",
    "next scene": "M4 10h12M11 5l5 5-5 5",
}


@cache
def choice() -> str:
    """Return the theme that the user chose: light, dark or system."""
    return str(preferences().value("theme", "system"))


def choose(name: str) -> None:
    preferences().setValue("theme", name)
    choice.cache_clear()


def palette() -> Palette:
    is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    return {"light": LIGHT, "dark": DARK}.get(choice(), DARK if is_dark else LIGHT)


def palette_of(widget: QObject | None) -> Palette:
    """Return the palette with the classes' styles, from the nearest ancestor with a session."""
    while widget is not None:
        if session := getattr(widget, "session", None):
            return palette().with_styles(session.scene.class_styles)
        widget = widget.parent()
    return palette()


def _hex_colours() -> dict[str, str]:
    """Return hex colours for the palette's roles, and for the shades that widgets need."""
    colours = palette()
    shades: dict[str, tuple[Role, float]] = {
        "panel": ("muted", 0.06),
        "hover": ("muted", 0.14),
        "field": ("muted", 0.24),
        "thumb": ("muted", 0.5),
        "disabled": ("muted", 0.6),
        "chosen": ("accent", 0.13),
        "outline": ("accent", 0.4),
    }
    tones: dict[str, str] = {role: colours.hex(role) for role in colours.roles}
    return tones | {
        name: QColor(*colours.on_paper(*shade)).name() for name, shade in shades.items()
    }


def style_sheet() -> str:
    """Return the window's style sheet.

    Set the sheet once the widgets are in place, or each move would style them again.
    """
    return _STYLE.format(**_hex_colours())


def apply(app: QApplication) -> None:
    tones = _hex_colours()
    roles, qt = QPalette.ColorRole, QPalette(QColor(tones["panel"]))
    for tone, targets in {
        "ink": (roles.WindowText, roles.Text, roles.ButtonText, roles.ToolTipText),
        "paper": (roles.Base, roles.HighlightedText, roles.ToolTipBase),
        "accent": (roles.Highlight, roles.Accent, roles.Link),
        "muted": (roles.PlaceholderText,),
    }.items():
        for target in targets:
            qt.setColor(target, tones[tone])
            if tone == "ink":
                qt.setColor(QPalette.ColorGroup.Disabled, target, tones["disabled"])
    if palette() is DARK:  # or an empty check box could not be seen
        qt.setColor(roles.Base, tones["field"])
    font = app.font()
    font.setPixelSize(max(QFontInfo(font).pixelSize(), 13))
    app.setFont(font)
    app.setStyle("Fusion")
    app.setPalette(qt)


def icon(name: str, on_accent: bool = False) -> QIcon:
    return _icon(name, palette().hex("paper" if on_accent else "ink"))


@cache
def _icon(name: str, colour: str) -> QIcon:
    fill, width = colour if name == "play" else "none", 2.6 if name == "brush" else 1.7
    pixmap = QPixmap()
    pixmap.loadFromData(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 20" width="72" height="72">'
        f'<path d="{ICONS[name]}" fill="{fill}" stroke="{colour}" stroke-width="{width}" '
        'stroke-linecap="round" stroke-linejoin="round"/></svg>'.encode()
    )
    return QIcon(pixmap)


def class_icon(class_number: int, styles: ClassStyles) -> QIcon:
    symbol = Symbol(class_number, 22, class_number, line=6)
    pixmap = QPixmap(72, 72)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        paint_symbol(painter, QPointF(36, 38), symbol, palette().with_styles(styles))
    return QIcon(pixmap)


def paint_symbol(painter: QPainter, centre: QPointF, symbol: Symbol, colours: Palette) -> None:
    symbol, colour = symbol.resolved(colours), QColor(colours.hex(symbol.colour))
    colour.setAlphaF(symbol.opacity)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    if symbol.hollow:
        painter.setPen(QPen(colour, symbol.line))
    elif symbol.rim:
        painter.setPen(QPen(QColor(colours.hex("paper")), symbol.rim))
    else:
        painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(Qt.BrushStyle.NoBrush if symbol.hollow else colour)
    if (name := str(symbol.shape)) not in SHAPES:
        scale = symbol.radius * LETTER_SIZE / 100
        painter.drawPath(QTransform(scale, 0, 0, scale, centre.x(), centre.y()).map(_letter(name)))
    elif (outline := SHAPES[name]) is None:
        painter.drawEllipse(centre, symbol.radius, symbol.radius)
    else:
        painter.drawPolygon([centre + QPointF(x, y) for x, y in outline * symbol.radius])


@cache
def _letter(character: str) -> QPainterPath:
    """Return a character's outline round the origin, at an em of 100."""
    font, path = QFont(), QPainterPath()
    font.setPixelSize(100)
    font.setBold(True)
    path.addText(0, 0, font, character)
    return path.translated(-path.boundingRect().center())
