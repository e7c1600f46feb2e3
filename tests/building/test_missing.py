"""Without a network the book still builds, says what it lacks, and tries again."""

from nbformat.v4 import new_code_cell, new_notebook

from mlbook.pytorch.published import download
from needs import ROOT
from textbook.contents import pages
from textbook.run.execution import read_notebook, run
from textbook.run.fetching import fetch_weights
from textbook.run.sources import prepared

FETCH = """
```{code-cell} python
import os
from mlbook.pytorch.published.download import DownloadError

if os.environ["HUB"] == "down":
    raise DownloadError("no network")
```
"""


def test_a_page_without_its_weights_says_so_and_is_not_cached(warm):
    with (warm.root / "book/first.md").open("a", encoding="utf-8") as page:
        page.write(FETCH)
    last_line = warm.build(HUB="down", CI="").strip().splitlines()[-1]
    assert "lacks the published models for book/first" in last_line
    assert "could not be downloaded" in warm.page("first")
    assert "Look back at" in warm.page("second")  # which cites its figure

    assert "lacks" in warm.build(succeeds=False, HUB="down", CI="true")

    log = warm.build(HUB="up")
    assert "ran book/first" in log and "lacks" not in log
    assert "could not be downloaded" not in warm.page("first")
    assert "Figure" in warm.page("second")


def test_a_download_leaves_no_trace_in_a_page():
    bar = "from huggingface_hub.utils import tqdm\nsum(tqdm(range(4)))"
    notebook = new_notebook(cells=[new_code_cell(bar)])
    run(notebook, timeout=300)
    assert [o.data["text/plain"] for o in notebook.cells[0].outputs] == ["6"]


def test_the_build_itself_fetches_the_weights_of_three_chapters(monkeypatch):
    def offline(name, file):
        asked[page] = name
        raise download.DownloadError("no network")

    asked = {}
    monkeypatch.setattr(download, "model_file", offline)
    for page in pages(ROOT):
        if notebook := read_notebook(prepared(ROOT, page)):
            fetch_weights(notebook)
    assert asked == {
        "book/practice/deeper-vision": "microsoft/resnet-18",
        "book/language/inside-gpt2": "openai-community/gpt2",
        "book/language/assistants": "HuggingFaceTB/SmolLM2-135M-Instruct",
    }
