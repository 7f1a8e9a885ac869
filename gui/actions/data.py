"""The Data menu."""

from functools import partial

from algorithms.generators import GENERATORS
from gui.canvas.canvas import Canvas
from gui.core.analysis.examples import EXAMPLES
from gui.core.analysis.generating import generate
from gui.core.document import edits
from gui.dialogs.feature_names import FeatureNamesDialog
from gui.dialogs.split import split_data
from gui.panels import classes
from gui.session import Session
from gui.workflows.documents import Documents

from .command import Command, Menu


def data_menu(session: Session, documents: Documents, canvas: Canvas) -> Menu:
    def example(number: int, name: str) -> Command:
        load = partial(documents.load_example, name)
        return Command(f"example:{name}", name, f"Alt+{number}", load, f"Load the {name} example")

    def pick(number: int) -> Command:
        return Command(
            f"class:{number}",
            f"Number {number + 1}",
            str(number + 1),
            partial(classes.pick_class, session, number),
            checked=lambda: session.tool.current_class == number,
            enabled=lambda: number < len(session.scene.dataset.classes),
        )

    def swap() -> None:
        rows = session.tool.selection
        test = not session.scene.dataset.test[rows].all()
        session.hold_out_wanted.emit("swap", partial(edits.mark_as_test, rows=rows, test=test))

    def generator(number: int, name: str) -> Command:
        def run() -> None:
            session.replace_data("generate", generate, name)
            session.change_view(edits.open_panel, "generator")

        key = f"Ctrl+G,{chr(ord('A') + number)}"
        return Command(f"generator:{name}", GENERATORS[name].title, key, run)

    return Menu("&Data", [
        Menu("&Examples", [example(*numbered) for numbered in enumerate(EXAMPLES, start=1)]),
        Menu("&Generate", [generator(*numbered) for numbered in enumerate(GENERATORS)]),
        Command("columns", "Choose c&olumns…", "Ctrl+L", documents.choose_columns,
                enabled=lambda: documents.reading is not None),
        Command("rename features", "Rename feat&ures…", "",
                lambda: FeatureNamesDialog(canvas, session).open()),
        Command("fill gaps", "Fill gaps with the &medians", "", documents.fill_gaps,
                "Each missing number becomes its feature's median over the training rows"),
        None,
        Command("test", "Draw &test points", "Ctrl+T",
                lambda: session.tool.set_draws_test_points(not session.tool.draws_test_points),
                "New points are test points: hollow, and unseen by every fit",
                lambda: session.tool.draws_test_points, short="Test"),
        Command("mark test", "Swap the selection between training and test", "Ctrl+Shift+T", swap,
                enabled=lambda: len(session.tool.selection) > 0),
        Command("split", "&Split into training and test…", "Ctrl+P",
                partial(split_data, canvas, session)),
        Command("test file", "Test points from a &file…", "Ctrl+Shift+O", documents.open_test_rows),
        Command("resample", "Resample", "Ctrl+B", partial(session.change_view, edits.resample)),
        None,
        Menu("&Class to draw or assign", [pick(number) for number in range(9)]),
        Command("add class", "&Add class", "Ctrl+K", partial(classes.add_class, session),
                "Add a class", short="+"),
        Command("rename class", "Re&name class…", "Ctrl+R",
                lambda: classes.rename_class(session, canvas, session.tool.current_class)),
        Command("class style", "Class colour and mar&ker…", "",
                lambda: classes.offer_changes(session, canvas, session.tool.current_class,
                                              canvas.mapToGlobal(canvas.rect().topLeft()))),
        Command("remove class", "&Remove class, with its points", "Ctrl+Shift+K",
                lambda: classes.remove_class(session, session.tool.current_class)),
    ])  # fmt: skip
