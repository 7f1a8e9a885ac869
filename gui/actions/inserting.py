"""The Insert submenu of the Scenes menu."""

from functools import partial

from gui.workflows.inserting import InsertCommands

from .command import Command, Menu


def insert_menu(inserts: InsertCommands) -> Menu:
    return Menu("&Insert", [
        Command("add title", "&Title scene…", "Ctrl+Shift+I,T", partial(inserts.add_words, "title"),
                "A large title, with a few lines under it"),
        Command("add text", "Te&xt scene…", "Ctrl+Shift+I,X", partial(inserts.add_words, "text"),
                "Bullets and formulas"),
        Command("add picture", "P&icture…", "Ctrl+Shift+I,I", inserts.add_picture,
                "A picture from a file, as a scene"),
        Command("insert pages", "&Pages from a PDF…", "Ctrl+Shift+I,P", inserts.insert_pages,
                "Pages of your old slides, as a scene each"),
        Command("copy scenes", "&Scenes of another lesson…", "Ctrl+Shift+I,S", inserts.copy_scenes,
                "Copy scenes with their reveals"),
    ])  # fmt: skip
