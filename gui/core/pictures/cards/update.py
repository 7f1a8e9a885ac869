"""One update of the perceptron, in numbers."""

from algorithms.accelerated.perceptron_run import Update
from algorithms.arrays import Floats

from ..text import Rich, TextTable, class_name, maths, matrix, number, plain, rich, vector
from .card import Card, CardContext
from .equation import term_names
from .run import perceptron_of


def update_arithmetic(context: CardContext) -> Card:
    (model, run), update, digits = perceptron_of(context), context.analysis.step, context.digits
    assert isinstance(update, Update)
    true, rival = model.classes[[update.true, update.rival]]
    row = context.analysis.sample.training.rows[update.rows[0]] + 1
    rate, units = run.rate, ", standardised," if context.fitted.standardised else ""
    sheet: list[Rich | TextTable] = [
        plain(f"Update {model.step:,}, in pass {update.pass_number:,}", "muted"),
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

    if len(model.classes) == 2:
        y = 2 * update.true - 1
        margin = number(y * (update.before[1] @ update.x), digits)
        sheet += [
            point + maths(f",  y = {'+1' if y > 0 else '−1'}"),
            maths("y·f(*x) = ") + plain(f"{margin} ≤ 0") + plain(", a mistake. So", "muted"),
            maths("*w ← *w + η·y·*x"),
            worked(1, "+" if y > 0 else "−", number(rate)),
            rich("The last entry of $*w$ is the bias $b$.", "muted"),
        ]
        if update.before[1] @ update.x == 0:
            sheet.append(
                rich("Training counts $f = 0$ as a mistake, though accuracy may not.", "muted")
            )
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
