"""Runs the examples in the docs, each on its own."""

import doctest
import re
from pathlib import Path

import pytest
from kinds import require_gpu

DOCS = Path(__file__).resolve().parents[2] / "docs"
EXAMPLES = re.findall(r"```pycon\n(.*?)```", (DOCS / "python.md").read_text(), re.DOTALL)


@pytest.mark.parametrize("example", EXAMPLES, ids=[f"example {n + 1}" for n in range(len(EXAMPLES))])
def test_example(example, tmp_path, monkeypatch):
    for module in re.findall(r">>> (?:import|from) (torch|cupy|dask|zarr)", example):
        pytest.importorskip(module)
    if "cuda" in example or "cupy" in example:
        require_gpu()
    monkeypatch.chdir(tmp_path)
    names = {"blobscope": __import__("blobscope"), "np": __import__("numpy")}
    test = doctest.DocTestParser().get_doctest(example, names, "python.md", None, 0)
    failed, tried = doctest.DocTestRunner().run(test)
    assert tried > 0 and failed == 0


def test_the_page_has_examples():
    assert EXAMPLES
