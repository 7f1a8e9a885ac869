"""The manual in the window, About, and the details for a bug report."""

import re

import pytest
from PySide6.QtCore import QUrl
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gui.cli.arguments import run
from gui.core.io import manual
from gui.core.pictures.cards import CARD_TYPES
from gui.core.version import VERSION
from gui.dialogs.about import AboutDialog
from gui.dialogs.manual import ManualDialog
from gui.widgets.manual_page import ManualPage


def test_every_card_and_every_link_has_a_target(application):
    assert set(manual.CARD_LINKS) == set(CARD_TYPES)
    links, targets, view = set(manual.CARD_LINKS.values()), {"../CHANGELOG.md"}, ManualPage()
    for page in manual.pages():
        view.show_link(page)
        targets |= {page, *(f"{page}#{anchor}" for anchor in view.headings)}
        links |= {section.link for section in manual.sections(page)}
        for link in re.findall(r"\]\(([^)]+)", manual.markdown(page)):
            if link.startswith("images/"):
                assert not view.loadResource(0, link).isNull()
            else:
                links.add(page + link if link.startswith("#") else link)
    assert not links - targets


def test_search_links_and_back(user):
    user.keys("F1")
    dialog = user.window.findChild(ManualDialog)
    QTest.keyClicks(dialog.query, "vanishing RIDGE")
    assert dialog.contents.currentItem().text(0) == "Fisher" and dialog.text.extraSelections()
    for link in ("https://example.invalid/a.md", "files.md#limits"):
        dialog.text.anchorClicked.emit(QUrl(link))
    assert dialog.text.page == "files.md"
    user.push(dialog.back)
    assert dialog.text.page == "definitions.md" and not dialog.back.isEnabled()


def test_a_card_opens_its_definition(user):
    user.keys("Alt+4")
    user.push(user.panel.views["vote"].help)
    text = user.window.findChild(ManualDialog).text
    assert (
        0 <= text.cursorRect(text.document().find("kNN", text.headings["knn"].position())).y() < 60
    )


def test_the_version_and_licences(user, capsys):
    with pytest.raises(SystemExit):
        run(["--version"])
    user.window.commands["about"].trigger()
    about = user.window.findChild(AboutDialog)
    assert capsys.readouterr().out.strip() == about.heading.text() == f"Boundary Lab {VERSION}"
    rows = map(about.table.topLevelItem, range(about.table.topLevelItemCount()))
    about.table.setCurrentItem(next(row for row in rows if row.text(0) == "numpy"))
    assert "NumPy Developers" in about.licence.toPlainText()


def test_an_errors_details_hold_no_data(user):
    try:
        {}["a patient"]
    except KeyError as error:
        user.session.report(error)
    user.crashes.clear()
    user.push(user.window.banner.offers["Copy details"])
    details = QApplication.clipboard().text()
    assert all(it in details for it in (VERSION, "numpy", "  tests/gui/test_help.py", "KeyError"))
    assert "patient" not in details
