"""Lays out TeX's matrices, cases and aligned equations, which matplotlib's mathtext lacks."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import zip_longest

import numpy as np

from algorithms.arrays import Floats

from .text import Formula

# Each environment's brackets, its columns' alignment (0 left, 1 right), and the gap between them.
_ENVIRONMENTS = {
    "matrix": ("  ", (0.5,), 0.8),
    "pmatrix": ("()", (0.5,), 0.8),
    "bmatrix": ("[]", (0.5,), 0.8),
    "Bmatrix": ("{}", (0.5,), 0.8),
    "vmatrix": ("||", (0.5,), 0.8),
    "cases": ("{ ", (0,), 1.0),
    "aligned": ("  ", (1, 0), 0),
    "align": ("  ", (1, 0), 0),
}
_TOKEN = re.compile(r"\\(?:begin|end) *\{[^}]*\}|\\\\(?:\[[\d.]+\w\w\])?|\\.|.")
_POWER = re.compile(r"\s*\^\s*(\{(?:[^{}]|\{[^{}]*\})*\}|\\[A-Za-z]+|\w)")
_AXIS, _ABOVE, _BELOW, _ROW_GAP = 0.32, 0.8, 0.24, 0.2  # in ems, like every length here
_STROKE, _BRACKET = 0.075, 0.34

Placed = tuple[Formula, float, float]  # with where its baseline starts


class TexError(ValueError):
    """TeX that cannot be set. The message says why."""


def composed(tex: str, mathtext: Callable[[str], Formula]) -> Formula:
    """Set TeX, leaving to `mathtext` whatever lies between and within its environments."""
    tokens = list(_tokens(tex))
    start = next((at for at, (it, _) in enumerate(tokens) if it.startswith(r"\begin")), None)
    if start is None:
        return mathtext(tex) if tex.strip() else Formula("", (), 0, 0, 0)
    opening, depth = tokens[start]
    name = opening.partition("{")[2].rstrip("*}")
    if name not in _ENVIRONMENTS:
        raise TexError(f"“{name}” is not one of {', '.join(_ENVIRONMENTS)}")
    if depth:
        raise TexError(f"“{name}” cannot stand inside braces")
    end = next((at for at in range(start + 1, len(tokens)) if not tokens[at][1]), None)
    if end is None or tokens[end][0] != opening.replace("begin", "end", 1):
        raise TexError(f"“{name}” has no \\end{{{name}}}")
    cells = [[composed(it, mathtext) for it in row] for row in _rows(tokens[start + 1 : end])]
    before, after = ("".join(it for it, _ in part) for part in (tokens[:start], tokens[end + 1 :]))
    grid = _grid(cells, name)
    if power := _POWER.match(after):
        after = after[power.end() :]
        raised = mathtext(r"\hspace{0}^" + power[1])
        grid = _together([(grid, 0, 0), (raised, grid.width - 0.1, _ABOVE - grid.above)])
    after = r"\hspace{0}" + after if after.strip() else ""  # so that a sign has an operand
    return _in_a_row([composed(before, mathtext), grid, composed(after, mathtext)])


def _tokens(tex: str) -> Iterator[tuple[str, int]]:
    """Yield each token, with the number of braces and environments that enclose it."""
    depth = 0
    for token in _TOKEN.findall(tex):
        depth -= token == "}" or token.startswith(r"\end")
        yield token, depth
        depth += token == "{" or token.startswith(r"\begin")


def _rows(tokens: Iterable[tuple[str, int]]) -> list[list[str]]:
    rows = [[""]]
    for token, depth in tokens:
        if depth == 1 and token.startswith("\\\\"):
            rows.append([""])
        elif depth == 1 and token == "&":
            rows[-1].append("")
        else:
            rows[-1][-1] += token
    return [row for row in rows if "".join(row).strip()] or [[""]]


def _grid(cells: list[list[Formula]], name: str) -> Formula:
    brackets, leans, gap = _ENVIRONMENTS[name]
    widths = [max(it.width for it in column if it) for column in zip_longest(*cells)]
    placed, top = list[Placed](), 0.0
    for row in cells:
        baseline = top + max(_ABOVE, *(it.above for it in row))
        for at, cell in enumerate(row):
            x = sum(widths[:at]) + at * gap + (widths[at] - cell.width) * leans[at % len(leans)]
            placed.append((cell, x, baseline))
        top = baseline + max(_BELOW, *(it.below for it in row)) + _ROW_GAP * (1 if gap else 2)
    half = (top - _ROW_GAP) / 2
    body = _together([(cell, x, y - half - _AXIS) for cell, x, y in placed])
    left, right = (_bracket(kind, half + 0.05) for kind in brackets)
    return _in_a_row([left, body, right])


def _bracket(kind: str, half: float) -> Formula:
    """Return a bracket that reaches `half` above and below the height of a minus sign."""
    if kind == " ":
        return Formula("", (), 0, 0, 0)
    xs, ys = _upper_half(kind, half).T
    xs = _BRACKET - xs if kind in ")]}" else xs
    ring = np.column_stack([np.r_[xs, xs[::-1], xs[0]], np.r_[-ys, ys[::-1], -ys[0]]])
    outline = ring + np.array([0.12, -_AXIS])
    return Formula("", (outline,), _BRACKET + 0.24, half + _AXIS, half - _AXIS)


def _upper_half(kind: str, half: float) -> Floats:
    """Return an opening bracket's outline from its middle, up the left side and down the right."""
    if kind in "[]|":
        x, arm = (_BRACKET / 2, _STROKE) if kind == "|" else (0.04, _BRACKET - 0.06)
        xs = x + np.array([0, 0, arm, arm, _STROKE, _STROKE])
        return np.column_stack([xs, half - np.array([half, 0, 0, _STROKE, _STROKE, half])])
    up = np.sin(np.linspace(0, np.pi / 2, 48)) ** 2  # denser at the ends, where it bends
    if kind in "()":
        bend = up**2.6
        xs, thickness = (_BRACKET - 0.05) * bend, 1.25 * _STROKE * (1 - 0.5 * bend)
    else:
        ends = np.array([1 - up, up]) * half
        tip, beak = (1 - ends / min(0.35, half / 2)).clip(min=0) ** 3
        xs, thickness = 0.13 + 0.19 * (tip - beak), 1.15 * _STROKE * (1 - 0.2 * (tip + beak))
    return np.column_stack([np.r_[xs, (xs + thickness)[::-1]], half * np.r_[up, up[::-1]]])


def _in_a_row(parts: Sequence[Formula]) -> Formula:
    lefts = np.cumsum([0, *(it.width for it in parts)]).tolist()
    return _together([(it, x, 0) for it, x in zip(parts, lefts, strict=False)])


def _together(placed: Sequence[Placed]) -> Formula:
    return Formula(
        "",
        tuple(ring + np.array([x, y]) for it, x, y in placed for ring in it.outlines),
        max(x + it.width for it, x, _ in placed),
        max(it.above - y for it, _, y in placed),
        max(it.below + y for it, _, y in placed),
    )
