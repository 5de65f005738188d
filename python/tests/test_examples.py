"""The examples of the README and the manual, and the example notebook."""

import re
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

import flippoint

ROOT = Path(__file__).parents[2]


def examples(page):
    return re.findall(r"```python\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


def test_the_readme(capsys):
    exec(examples("README.md")[0], {})
    assert capsys.readouterr().out == "worse -10.0\n"


def test_the_manual(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    task = flippoint.load("#lesson=strictly-worse", exercise={"predict": True})
    task.save("task.json")
    links = {
        "right": task.replace(attempt={"guess": "2/3"}).link,
        "wrong": task.replace(attempt={"guess": 5}).link,
        "altered": task.replace(gamma=0.5, attempt={"guess": "2/3"}).link,
        "cut": task.link[:40],
    }
    Path("links.csv").write_text("student,link\n" + "".join(f"{name},{link}\n" for name, link in links.items()))
    names = {}
    for example in examples("docs/python.md"):
        exec(example, names)
    *_, right, wrong, altered, cut = capsys.readouterr().out.splitlines()
    assert (right, wrong, altered) == ("right passes", "wrong fails", "altered ALTERED")
    assert cut.startswith("cut cannot be opened")


def test_the_notebook_finds_and_shares_a_harmful_update(tmp_path):
    notebook = nbformat.read(ROOT / "examples/frozen-lake.ipynb", as_version=4)
    NotebookClient(notebook, timeout=None, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    link = re.search(r"#v1x\w+", "".join(output.get("text", "") for output in outputs))[0]
    shared = flippoint.load(link)
    assert shared.verdict == "worse"
    # The optimum of FrozenLake at this discount, as Gymnasium's users know it.
    assert shared.returns.optimal == pytest.approx(0.542, abs=5e-4)
    assert flippoint.load(tmp_path / "worst-update.html").link == link
    assert sum("<iframe" in output.get("data", {}).get("text/html", "") for output in outputs) == 2
