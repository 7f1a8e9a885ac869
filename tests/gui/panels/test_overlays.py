from PySide6.QtCore import QPoint, QRect

from tests.driver import dataset, scene_of


def on_screen(widget):
    return QRect(widget.mapToGlobal(QPoint()), widget.size())


def test_a_long_message_is_whole_and_hides_nothing_of_the_canvas(user):
    user.load(scene_of(dataset([[0, 0], [1, 1]], [0, 1])))
    banner, pushed = user.window.banner, []
    banner.say("Many words. " * 40, offers={"Do it": lambda: pushed.append(1)}, lasting=True)
    user.settle()
    assert on_screen(user.window).contains(on_screen(banner))
    assert not on_screen(banner).intersects(on_screen(user.window.stage))
    assert banner.message.height() >= banner.message.heightForWidth(banner.message.width())
    user.push(banner.close_button)
    assert not user.message and not pushed


def test_a_message_is_no_taller_for_following_one_with_buttons(user):
    banner = user.window.banner
    banner.say("Done.")
    height = banner.height()
    banner.say("Many words. " * 10, offers={"Do it": lambda: None})
    user.settle()
    banner.say("Done.")
    user.settle()
    assert banner.height() == height
