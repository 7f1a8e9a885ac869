"""Gives each cell of a sheet's merged ranges the text that a reader sees there."""

from collections.abc import Sequence

from algorithms.progress import checkpoint

from .cells import is_number

Range = tuple[tuple[int, int], tuple[int, int]]  # the first and last cell's row and column, from 0


def unmerge(rows: list[list[str]], ranges: Sequence[Range]) -> None:
    """Repeat each merged value over its range, and join group headings to the names below.

    A range that has its row to itself is a title or a footnote, and stays as it is.
    """
    with_numbers = (
        at for at, row in enumerate(rows) if _is_shared(row) and any(map(is_number, row))
    )
    first_data_row = next(with_numbers, 0)
    group_rows = set()
    for (top, left), (bottom, right) in sorted(ranges):
        checkpoint()
        if top >= len(rows) or left >= len(rows[top]) or not _is_shared(rows[top]):
            continue
        is_group = right > left and bottom + 1 < first_data_row
        if is_group:
            group_rows.add(top)
        if is_group or bottom >= first_data_row:
            for row in rows[top : bottom + 1]:
                row[left : right + 1] = [rows[top][left]] * len(row[left : right + 1])
    for top in sorted(group_rows):
        pairs = zip(rows[top], rows[top + 1], strict=True)
        rows[top + 1] = [
            group if name in ("", group) else f"{group} {name}".strip() for group, name in pairs
        ]
        rows[top] = []


def _is_shared(row: list[str]) -> bool:
    return len(row) - row.count("") > 1
