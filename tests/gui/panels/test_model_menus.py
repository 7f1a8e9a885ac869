"""The More menu and the Classifier menu group the models by family."""

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMenu

from algorithms.catalogue import MODELS
from algorithms.classifiers.qda import QDA
from tests.driver import LEFT


def groups_of(menu):
    groups = {}
    for action in menu.actions():
        if action.isSeparator():
            members = []
        elif action.isEnabled():
            members.append(action.text())
        else:
            members = groups[action.text()] = []
    return groups


def test_more_lists_each_other_model_once_under_its_family(user):
    sidebar = user.window.sidebar
    user.push(sidebar.more)
    groups = groups_of(sidebar.menu)
    assert groups["GAUSSIAN CLASSES"] == ["QDA", "Naive Bayes"]
    assert {"Decision tree", "Random forest"} <= set(groups["TREES AND ENSEMBLES"])
    assert {"Logistic regression", "Gradient descent"} <= set(groups["LINEAR"])
    assert sum(map(len, groups.values())) == len(MODELS) - len(sidebar.classifiers)
    (qda,) = (action for action in sidebar.menu.actions() if action.text() == "QDA")
    place = sidebar.menu.actionGeometry(qda).center()
    QTest.mouseClick(sidebar.menu, LEFT, pos=place)
    assert user.session.scene.pane.classifier == "qda"


def test_the_classifier_menu_has_a_submenu_for_each_family_and_follows_the_models(user):
    def gaussians():
        user.settle()
        (menu,) = (
            menu
            for menu in user.window.menuBar().findChildren(QMenu)
            if menu.title() == "Gaussian classes" and menu.menuAction() in menu.parent().actions()
        )
        return [action.text() for action in menu.actions()]

    MODELS.register("again", QDA)
    try:
        assert gaussians() == ["QDA", "Naive Bayes", "QDA"]
    finally:
        MODELS.remove("again")
    assert gaussians() == ["QDA", "Naive Bayes"]
    user.keys("Ctrl+6")
    assert user.session.scene.pane.classifier == "qda"
