"""The examples in the docstrings run."""

import doctest
from importlib import import_module

import pytest

from tests import ROOT

MODULES = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for path in sorted((ROOT / "algorithms").rglob("*.py"))
    if ">>>" in path.read_text("utf-8")
]


@pytest.mark.parametrize("name", MODULES)
def test_the_examples_print_what_they_show(name):
    runner = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE)
    for test in doctest.DocTestFinder().find(import_module(name)):
        for example in test.examples:
            example.source = example.source.replace("boundarylab.algorithms", "algorithms")
        runner.run(test)
    assert runner.tries and not runner.failures
