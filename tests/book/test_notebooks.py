"""The notebooks that the site offers."""

import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from installing import Environment
from mlbook._catalog import chapters
from mlbook._extras import MODULES
from mlbook.exercises.registry import all_exercises
from needs import IN_CI, ROOT
from textbook.html.downloads import WHEEL

CHAPTERS = {chapter.name: chapter for chapter in chapters()}
HIDE = """
from importlib.machinery import PathFinder as _finder
_find = _finder.find_spec
_finder.find_spec = lambda name, *rest: None if name in {} else _find(name, *rest)
"""


@pytest.mark.parametrize("name", CHAPTERS)
def test_a_notebook_is_plain_and_holds_starters_but_no_solutions(site, name):
    notebook = nbformat.read(site / f"downloads/{name}.ipynb", as_version=4)
    nbformat.validate(notebook)
    prose = "\n".join(c.source for c in notebook.cells if c.cell_type == "markdown")
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert not re.findall(r"```\{|(?<![a-z])\{[\w:]+\}`|<<\w+>>|\*\*Solution", prose)
    assert not [cell for cell in code if re.search(r"\b(keep|glue)\(", cell.source)]
    assert WHEEL in notebook.cells[0].source

    pictures = [c for c in code if any("data" in output for output in c.outputs)]
    assert len(pictures) == len(re.findall(r"(?m)^(\*\*Figure|### Experiment)", prose))
    assert len(pictures) > 4 or not CHAPTERS[name].number

    # The build has made sure that each starter is blank and that its solution passes.
    calls = [re.findall(r'\bcheck\(\s*"([^"]+)"', cell.source) for cell in code]
    known = [exercise.name for home, exercise in all_exercises() if home.name == name]
    assert sorted(name for found in calls for name in found) == sorted(known)
    assert len(known) >= 2 or name == "teachers"


def test_no_notebook_uses_a_name_that_only_a_hidden_cell_defines(site, tmp_path):
    def undefined_names(*files):
        ruff = [sys.executable, "-m", "ruff", "check", "--isolated", "--select=F821"]
        return subprocess.run([*ruff, "-q", *files], capture_output=True, text=True)

    found = undefined_names(*(site / f"downloads/{name}.ipynb" for name in CHAPTERS))
    assert found.returncode == 0, found.stdout + found.stderr
    early = new_notebook(cells=[new_code_cell("print(x)"), new_code_cell("x = 1")])
    nbformat.write(early, tmp_path / "early.ipynb")
    assert "Undefined name `x`" in undefined_names(tmp_path / "early.ipynb").stdout


def with_only_the_extras_that_it_names(notebook):
    named = re.search(r"\.whl\[([\w,]+)\]", notebook.cells[0].source)[1].split(",")
    installed = {module for extra in named for module in MODULES[extra]}
    absent = {module for extra in MODULES.values() for module in extra} - installed
    notebook.cells.insert(0, new_code_cell(HIDE.format(sorted(absent))))
    return notebook


@pytest.mark.skipif(not IN_CI, reason="takes minutes: only under CI=true")
def test_every_notebook_runs_against_the_wheel(site, tmp_path):
    wheel = f"{site / 'downloads' / WHEEL}[data,experiments,gpt2,images]"
    reader = Environment(tmp_path, wheel, "nbclient", "ipykernel")
    assert reader.run("python", "-c", "import sphinx").returncode == 1

    def run(name):
        (tmp_path / name).mkdir()
        file = tmp_path / name / f"{name}.ipynb"
        offered = nbformat.read(site / "downloads" / file.name, as_version=4)
        nbformat.write(with_only_the_extras_that_it_names(offered), file)
        done = reader.run("jupyter-execute", "--inplace", file, folder=tmp_path / name)
        if done.returncode:
            return f"{name}: {done.stdout[-1500:]}"
        cells = nbformat.read(file, as_version=4).cells
        shown = [o.get("data", {}) for cell in cells for o in cell.get("outputs", [])]
        if CHAPTERS[name].number:
            assert any("image/png" in data for data in shown), name
            assert any("<iframe" in data.get("text/html", "") for data in shown), name
        verdicts = [data.get("text/plain", "") for data in shown]
        if CHAPTERS[name].file("exercises").exists():
            assert any(": not attempted." in text for text in verdicts), name
        return None

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        failures = list(filter(None, pool.map(run, reversed(CHAPTERS))))
    assert not failures, "\n\n".join(failures)
    the_language_commands_work(reader)  # here, to install PyTorch only once


def the_language_commands_work(reader):
    text = ROOT / "book/models/linear-regression.md"
    for arguments, wanted in [
        (["train", text, "-o", "my model", "--steps", "5"], "bits per byte"),
        (["generate", "A line", "--model", "my model", "--tokens", "5"], "A line"),
        (["chat", "What is the capital of Peru?", "--temperature", "0"], "Lima"),
    ]:
        done = reader.run("mlbook", *arguments)
        assert done.returncode == 0 and wanted in done.stdout, done.stdout
