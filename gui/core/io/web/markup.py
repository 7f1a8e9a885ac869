"""Typeset text as HTML, which a browser can wrap, enlarge and read aloud."""

from collections.abc import Iterable
from html import escape

from algorithms.arrays import Floats
from gui.core.pictures.palette import SHAPES, Palette
from gui.core.pictures.text import Formula, Item, Matrix, Rich, Run, Sheet, Swatch, TextTable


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
    if isinstance(item, Formula):
        return _formula(item, colours)
    style = "" if item.colour == "ink" else f"color:{colours.hex(item.colour)};"
    if isinstance(item, Matrix):
        cells = "".join(f"<span>{escape(cell)}</span>" for row in item.cells for cell in row)
        style += f"--columns:{len(item.cells[0])}"
        return f'<span class="matrix" style="{style}">{cells}</span>'
    text = escape(item.text)
    tags = {"b": item.bold, "i": item.italic, "sup": item.rise > 0, "sub": item.rise < 0}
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
    outline, colour = SHAPES[item.class_number % len(SHAPES)], colours.hex(item.class_number)
    shape = 'circle r="100"' if outline is None else f'path d="{_path([outline])}"'
    paint = (
        f'fill="none" stroke-width="30" stroke="{colour}"' if item.hollow else f'fill="{colour}"'
    )
    return f'<svg class="swatch" viewBox="-150 -150 300 300"><{shape} {paint}/></svg>'


def _path(rings: Iterable[Floats]) -> str:
    return "".join(
        "M" + " ".join(f"{100 * x:.0f},{100 * y:.0f}" for x, y in ring) + "Z" for ring in rings
    )
