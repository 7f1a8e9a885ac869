"""Typeset text as HTML, which a browser can wrap, enlarge and read aloud."""

from collections.abc import Iterable
from html import escape

from algorithms.arrays import Floats
from gui.core.pictures.palette import SHAPES, Palette
from gui.core.pictures.picture import Symbol
from gui.core.pictures.text import (
    Formula,
    Item,
    MarkSwatch,
    Matrix,
    Rich,
    Run,
    Sheet,
    Swatch,
    TextTable,
)
from gui.core.pictures.typesetting import is_displayed, is_item


def sheet_html(sheet: Sheet, colours: Palette) -> str:
    """Return paragraphs and tables. Each has its size as `--scale`, for the style sheet."""
    return "".join(
        _table(block, colours) if isinstance(block, TextTable) else _paragraph(block, colours)
        for block in sheet
    )


def line_html(line: Rich, colours: Palette, scale: float = 1) -> str:
    return "".join(_item(item, colours, scale) for item in line)


def _paragraph(line: Rich, colours: Palette) -> str:
    scale = max((it.scale for it in line if isinstance(it, Run | Formula)), default=1)
    if is_displayed(line) or is_item(line):
        kind = "displayed" if is_displayed(line) else "item"
        parts = (line_html(it, colours, scale) for it in (line[:1], line[1:]))
        spans = "".join(f"<span>{it}</span>" for it in parts)
        return f'<p dir="auto" class="{kind}" style="--scale:{scale:.3g}">{spans}</p>'
    return f'<p dir="auto" style="--scale:{scale:.3g}">{line_html(line, colours, scale)}</p>'


def _table(table: TextTable, colours: Palette) -> str:
    rows = (
        "".join(
            f'<td class="{align}">{line_html(cell, colours)}</td>'
            for cell, align in zip(row, table.align, strict=False)
        )
        for row in table.rows
    )
    return "<table>" + "".join(f"<tr>{row}</tr>" for row in rows) + "</table>"


def _item(item: Item, colours: Palette, scale: float) -> str:
    if isinstance(item, Swatch):
        return _swatch(item, colours)
    assert not isinstance(item, MarkSwatch), "only a legend has these, and it is in the image"
    if isinstance(item, Formula):
        return _formula(item, colours)
    style = "" if item.colour == "ink" else f"color:{colours.hex(item.colour)};"
    if isinstance(item, Matrix):
        cells = "".join(f"<span>{escape(cell)}</span>" for row in item.cells for cell in row)
        style += f"--columns:{len(item.cells[0])}"
        return f'<span class="matrix" style="{style}">{cells}</span>'
    text = escape(item.text)
    tags = {"b": item.bold, "i": item.italic, "sup": item.rise > 0, "sub": item.rise < 0}
    tags["code"] = item.is_code
    for tag in filter(tags.get, tags):
        text = f"<{tag}>{text}</{tag}>"
    style += "" if item.scale == scale else f"font-size:{item.scale / scale:.3g}em"
    return f'<span style="{style}">{text}</span>' if style else text


def _formula(item: Formula, colours: Palette) -> str:
    height, em = item.above + item.below, 0.9  # the outlines' font is larger than a browser's
    box = f"0 {-100 * item.above:.1f} {100 * item.width:.1f} {100 * height:.1f}"
    size = f"width:{em * item.width:.3f}em;height:{em * height:.3f}em"
    return (
        f'<svg role="img" aria-label="{escape(item.source)}" viewBox="{box}" '
        f'style="{size};vertical-align:{-em * item.below:.3f}em">'
        f'<path fill="{colours.hex(item.colour)}" d="{_path(item.outlines)}"/></svg>'
    )


def _swatch(item: Swatch, colours: Palette) -> str:
    symbol = Symbol(item.class_number, 5, item.class_number, item.hollow).resolved(colours)
    name, colour = str(symbol.shape), colours.hex(symbol.colour)
    paint = (
        f'fill="none" stroke-width="30" stroke="{colour}"' if symbol.hollow else f'fill="{colour}"'
    )
    paint += "" if symbol.opacity == 1 else f' opacity="{symbol.opacity}"'
    if name not in SHAPES:
        font = 'y="105" text-anchor="middle" font-size="300" font-weight="bold"'
        shape = f"<text {font} {paint}>{escape(name)}</text>"
    elif (outline := SHAPES[name]) is None:
        shape = f'<circle r="100" {paint}/>'
    else:
        shape = f'<path d="{_path([outline])}" {paint}/>'
    return f'<svg class="swatch" viewBox="-150 -150 300 300">{shape}</svg>'


def _path(rings: Iterable[Floats]) -> str:
    return "".join(
        "M" + " ".join(f"{100 * x:.0f},{100 * y:.0f}" for x, y in ring) + "Z" for ring in rings
    )
