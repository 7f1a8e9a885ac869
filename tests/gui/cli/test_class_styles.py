from argparse import ArgumentParser

import pytest

from algorithms.errors import Refusal
from gui.cli.class_styles import add_options, with_class_styles
from gui.core.document.class_style import ClassStyle
from gui.core.document.document import Document


def styles_for(*arguments):
    add_options(parser := ArgumentParser())
    return with_class_styles(Document(), parser.parse_args(arguments)).scene.class_styles


def test_colours_and_markers_are_set_by_the_class_name():
    found = styles_for("--colour=Class 1=Red", "--colour=Class 2=#00AAFF", "--marker=Class 2=Q")
    assert found == (ClassStyle("#ff0000"), ClassStyle("#00aaff", "Q"))


@pytest.mark.parametrize(
    ("argument", "cause"),
    [
        ("--colour=red", "Write --colour CLASS=COLOUR"),
        ("--colour=cat=red", "The classes are Class 1, Class 2"),
        ("--colour=Class 1=reddish", "is no colour"),
        ("--marker=Class 1=blob", "is no marker"),
    ],
)
def test_a_bad_option_is_refused(argument, cause):
    with pytest.raises(Refusal, match=cause):
        styles_for(argument)
