"""A user's own classifier: its error, with the line at fault, and what it printed."""

from algorithms.user_code.classifier import UserClassifier
from algorithms.user_code.script import UserCodeError

from ..text import Rich, plain
from .card import Card, CardContext, CardType

_MOST_LINES, _LONGEST_LINE = 14, 200


def _card(context: CardContext) -> Card:
    model, sheet = context.analysis.model, list[Rich]()
    assert isinstance(model, UserClassifier)
    failure, output = model.failure or context.analysis.failure, model.output
    if isinstance(failure, UserCodeError):
        sheet.append(plain(str(failure), "alert"))
        sheet += [plain(failure.line[:_LONGEST_LINE], bold=True)] if failure.line else []
        output = failure.output
    sheet.append(plain(f"Each time you save {model.script.path.name}, it runs again.", "muted"))
    if lines := output.expandtabs(4).splitlines():
        sheet.append(plain("It printed:", "muted"))
        sheet += [plain(line[:_LONGEST_LINE], scale=0.9) for line in lines[:_MOST_LINES]]
    if len(lines) > _MOST_LINES:
        sheet.append(plain(f"These are the first {_MOST_LINES} lines.", "muted"))
    return Card(sheet)


USER_CODE = CardType("Your code", _card, lambda analysis: analysis.scene.pane.can(UserClassifier))
