"""One update of a stepwise run, in numbers."""

from algorithms.arrays import Floats

from ..text import Rich, TextTable, class_name, maths, matrix, number, plain, rich, vector
from .card import Card, CardContext
from .equation import term_names


def update_arithmetic(context: CardContext) -> Card:
    run, update, digits = context.fitted.stepwise, context.analysis.update, context.digits
    assert run and update
    true, rival = run.classes[[update.true, update.rival]]
    row = context.analysis.sample.training.rows[update.row] + 1
    rate, units = run.trace.rate, ", standardised," if context.fitted.standardised else ""
    sheet: list[Rich | TextTable] = [
        plain(f"Update {run.step:,}, in pass {update.pass_number:,}", "muted"),
        plain(f"Point {row:,}{units} is ") + class_name(context.names, true) + plain(":"),
    ]
    names = (
        maths(f"({', '.join(term_names(context.fitted, 'x'))}1) = ", "accent")
        if context.fitted.terms and len(update.x) < 7
        else ()
    )
    point = maths("*x = ", "accent") + names + plain(vector(update.x, digits), "accent")

    def worked(index: int, sign: str, factor: str) -> Rich:
        before: Floats = update.before[index]
        return (
            matrix(before, digits)
            + plain(f" {sign} {factor} ·")
            + matrix(update.x, digits, "accent")
            + plain(" = ")
            + matrix(update.after[index], digits)
        )

    if len(run.classes) == 2:
        y = 2 * update.true - 1
        margin = number(y * (update.before[1] @ update.x), digits)
        sheet += [
            point + maths(f",  y = {'+1' if y > 0 else '−1'}"),
            maths("y·f(*x) = ") + plain(f"{margin} ≤ 0") + plain(", a mistake. So", "muted"),
            maths("*w ← *w + η·y·*x"),
            worked(1, "+" if y > 0 else "−", number(rate)),
            rich("The last entry of $*w$ is the bias $b$.", "muted"),
        ]
    else:
        own, other = (number(update.before[c] @ update.x) for c in (update.true, update.rival))
        sheet += [
            point,
            class_name(context.names, rival) + plain(f" scores {other} ≥ {own}, so"),
            maths(f"*w_{{{true + 1}}} ← *w_{{{true + 1}}} + η·*x"),
            worked(update.true, "+", number(rate)),
            maths(f"*w_{{{rival + 1}}} ← *w_{{{rival + 1}}} − η·*x"),
            worked(update.rival, "−", number(rate)),
        ]
    return Card(sheet)
