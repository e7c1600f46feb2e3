"""Writes each chapter as a notebook that needs the package and none of our tools."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import nbformat
from docutils import nodes
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from sphinx.application import Sphinx

from textbook.contents import top_section
from textbook.html.downloads import WHEEL, has_notebook
from textbook.html.plain_markdown import Writer, inline
from textbook.markup.blocks import block
from textbook.run.fetching import PUBLISHED

IMAGES = re.compile(r"\b(mnist_sample|colour_photograph)\b")
FIRST_CELL = """\
try:
    import mlbook
    from mlbook.experiments import use_in_notebook

    if [int(part) for part in mlbook.__version__.split(".")] < {version}:
        raise ImportError(f"The installed mlbook, {{mlbook.__version__}}, is too old")
except ImportError as error:
    raise ImportError(
        f"{{error}}.\\nThis notebook needs the book's package. Download "
        "{wheel} from the top of its web page into this folder, run\\n"
        '    %pip install "{wheel}[{extras}]"\\n'
        "in a new cell, and restart the kernel."
    ) from None

%matplotlib inline
use_in_notebook()"""


def picture_cell(image: Any) -> NotebookNode:
    """The expression that makes a picture, without the checks that come before it."""
    code = image["cell"]["source"]
    last = ast.get_source_segment(code, ast.parse(code).body[-1])
    data = {"image/png": image["cell"]["png"], "text/plain": image["alt"]}
    return new_code_cell(last, outputs=[new_output("display_data", data)])


def cells(node: Any, writer: Writer, depth: int = 1) -> Iterator[NotebookNode | str]:
    """Code cells, and the pieces of Markdown between them."""
    kind = node["kind"] if isinstance(node, block) else None
    if isinstance(node, nodes.section):
        yield f"{'#' * depth} {inline(node[0])}"
        for child in node[1:]:
            yield from cells(child, writer, depth + 1)
    elif kind in ("exercise", "experiment"):
        yield f"### {node['title']}"
        for child in node:
            yield from cells(child, writer)
        if kind == "exercise" and not any("code" in child for child in node):
            yield new_code_cell("# Your work")
    elif kind == "playground":
        yield f"*{node['title']} runs in this chapter's web page.*"
    elif isinstance(node, nodes.figure):
        yield picture_cell(node[0])
        yield f"**{node['title']}.** {inline(node[1])}"
    elif "experiment-still" in node["classes"]:
        yield picture_cell(node[0])
        yield f"{writer.all(node[1:])} *Run the cell above to get the controls.*"
    elif "code" in node:
        printed = [new_output("stream", text=node["printed"])]
        yield new_code_cell(node["code"], outputs=printed if node["printed"] else [])
    elif kind != "solution":
        yield writer.one(node)


def write_notebook(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    if app.builder.format != "html" or not has_notebook(app.srcdir, docname):
        return
    writer = Writer(app.env.toc_fignumbers.get(docname, {}).get("displaymath", {}))
    body: list[NotebookNode] = []
    for piece in filter(None, cells(top_section(doctree), writer)):
        if not isinstance(piece, str):
            body.append(piece)
        elif body and body[-1].cell_type == "markdown" and not piece.startswith("#"):
            body[-1].source += f"\n\n{piece}"
        else:
            body.append(new_markdown_cell(piece))

    code = "\n".join(cell.source for cell in body if cell.cell_type == "code")
    extras = "data,experiments" + (",torch" if "torch" in code else "")
    extras += ",gpt2" if PUBLISHED.search(code) else ""
    extras += ",images" if IMAGES.search(code) else ""
    version = [int(part) for part in app.config.version.split(".")]
    first = FIRST_CELL.format(wheel=WHEEL, extras=extras, version=version)
    body.insert(0, new_code_cell("\n\n".join([first, *doctree["setup"]])))
    for index, cell in enumerate(body):
        cell.id = f"cell-{index}"  # not random, so that two builds agree
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    path = Path(app.outdir, "downloads", f"{Path(docname).name}.ipynb")
    path.parent.mkdir(exist_ok=True)
    nbformat.write(new_notebook(cells=body, metadata={"kernelspec": kernel}), path)
