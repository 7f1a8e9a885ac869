"""Lays out the canvas and the chosen cards as one figure, with panels (a), (b) and so on."""

from dataclasses import replace
from string import ascii_lowercase

from algorithms.errors import Refusal
from gui.core.document.figure_style import MAX_CHARACTERS
from gui.core.document.scene import Scene
from gui.core.pictures.cards import CARD_TYPES
from gui.core.pictures.page import Page, PageBuilder, card_page, title_height, typed_title
from gui.core.pictures.page_layout import PageLayout, lay_out_page
from gui.core.pictures.text import plain

from .export import drawing
from .legends import with_room_for_legend
from .render import measuring_typesetter
from .styles import Style

_LEAST_WIDTH, _LEAST_CANVAS = 290, 180  # of a panel, and of the canvas's height, in pixels


def figure_page(
    scene: Scene, style: Style, builder: PageBuilder, titled: bool = True
) -> Page | PageLayout:
    """Return a still figure: the canvas, with the cards that the scene's style names."""
    if scene.figure.cards:
        return _panels(scene, style, builder)

    def make(legend_height: float, sharpness: float) -> Page:
        builder.size, builder.sharpness = (style.width, style.height - legend_height), sharpness
        return _canvas_page(scene, style, builder, titled)

    return with_room_for_legend(make, style, scene.figure.legend)


def _canvas_page(scene: Scene, style: Style, builder: PageBuilder, titled: bool) -> Page:
    page = builder.page(scene, titled)
    if style.has_font_size and page.picture:
        with drawing():
            length, _ = measuring_typesetter(style).size(plain(page.title, bold=True))
        if length > 0.95 * page.picture.frame.width:  # wrapped like a typed one, it keeps its size
            words = page.title.replace("$", "\\$")[:MAX_CHARACTERS]
            return builder.page(replace(scene, figure=replace(scene.figure, title=words)))
    return page


def _panels(scene: Scene, style: Style, builder: PageBuilder) -> PageLayout:
    """Lay the panels out in rows. The canvas takes the height that the cards leave."""
    figure, setter = scene.figure, measuring_typesetter(style)
    _check_cards(scene, builder)
    count = len(figure.cards) + 1
    columns = min(max(int(style.width // _LEAST_WIDTH), 1), count)
    width = style.width / columns

    def lettered(page: Page, index: int) -> PageLayout:
        title = f"({ascii_lowercase[index]}) {page.title if figure.titled else ''}"
        with drawing():
            return lay_out_page(replace(page, title=title, style=figure), setter)

    cards = [lettered(card_page(scene, it, width), n) for n, it in enumerate(figure.cards, 1)]
    needed = [_LEAST_CANVAS, *(card.height for card in cards)]
    heights = [max(needed[first : first + columns]) for first in range(0, count, columns)]
    heading = typed_title(figure, style.width)
    head = title_height(len(heading))
    room = style.height - head - sum(heights[1:]) if style.is_exact else 0.9 * width
    heights[0] = max(heights[0], room)

    def make(legend_height: float, sharpness: float) -> Page:
        builder.size = width, heights[0] - title_height(1) - legend_height
        builder.sharpness = sharpness
        return builder.page(replace(scene, figure=replace(figure, title="")), titled=False)

    page = with_room_for_legend(make, replace(style, width=width, height=heights[0]), figure.legend)
    with drawing():
        title_page = Page("", None, width=style.width, heading=heading, style=figure)
        parts = list(lay_out_page(title_page, setter).parts)
    for index, panel in enumerate([lettered(page, 0), *cards]):
        row, column = divmod(index, columns)
        parts += panel.at(column * width, head + sum(heights[:row]))
    return PageLayout(style.width, head + sum(heights), parts)


def _check_cards(scene: Scene, builder: PageBuilder) -> None:
    if len(scene.figure.cards) >= len(ascii_lowercase):
        raise Refusal(f"A figure can have at most {len(ascii_lowercase)} panels.")
    analysis = builder.quick_analysis(scene)
    offered = [name for name, it in CARD_TYPES.items() if it.applies(analysis)]
    for name in scene.figure.cards:
        if name not in offered:
            raise Refusal(f"This scene has no card “{name}”; it has {', '.join(offered)}.")
