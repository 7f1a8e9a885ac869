"""The Help menu."""

from gui.workflows.help import HelpCommands

from .command import Command, Menu


def help_menu(help: HelpCommands) -> Menu:
    return Menu("&Help", [
        Command("manual", "&Manual", "F1", help.manual),
        Command("keys", "Mouse and &keys", "Shift+F1", help.keys),
        None,
        Command("copy details", "&Copy details for a bug report", "", help.copy_details),
        Command("about", "&About Boundary Lab", "", help.about),
    ])  # fmt: skip
