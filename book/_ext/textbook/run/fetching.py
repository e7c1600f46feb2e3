"""Downloads published weights before the pages run: a kernel can show no progress."""

import re
from contextlib import suppress

from nbformat import NotebookNode

# Code that reads a published model: its weights, or any of its files.
LOADER = re.compile(r"\bload_(gpt2|llama|bert|vit|resnet)\b")
PUBLISHED = re.compile(rf"{LOADER.pattern}|\b(load_chat\w*|model_file)\b")


def fetch_weights(notebook: NotebookNode) -> None:
    """Fetch those of the book's published models that the page names and loads."""
    code = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    if not LOADER.search(code):
        return
    from mlbook.pytorch.published import download

    for name in download.REVISIONS:
        if name in code:
            with suppress(download.DownloadError):  # the page will meet it too
                download.model_file(name, "model.safetensors")
