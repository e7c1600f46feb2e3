"""Tells the page's script about each cell, and lists the exercises for "Your work"."""

import hashlib
import json
from collections import Counter
from html import escape
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from textbook.contents import chapter_numbers, pages, top_section
from textbook.html.downloads import has_notebook
from textbook.live.needs import Needs
from textbook.live.runtime import PYTHON, REMEDY
from textbook.markup.blocks import BookDirective, block
from textbook.missing import MISSING
from textbook.read.cells import visible_cells

WORK_PAGE = "book/appendix/your-work"


def html(text: str) -> nodes.raw:
    return nodes.raw("", text, format="html")


def describe_cells(app: Sphinx, doctree: nodes.document) -> None:
    """Give each cell its facts, among them the key under which its text is saved."""
    page, needs, exercises = Path(app.env.docname).name, Needs(), []
    seen: Counter[str] = Counter()
    for number, cell in enumerate(visible_cells(doctree), start=1):
        kind = cell.parent["kind"] if isinstance(cell.parent, block) else None
        role = {"exercise": "answer", "solution": "solution"}.get(kind or "", "text")
        key = f"cell/{page}/{hashlib.sha256(cell['code'].encode()).hexdigest()[:8]}"
        title = f"cell {number}"
        if role == "answer":
            key, title = (
                cell.parent["ids"][0].replace("-", "/", 1),
                cell.parent["title"],
            )
        elif role == "solution":
            title = f"the solution to {cell.parent.parent['title']}"
        check = next((found["exercise"] for found in cell["verdicts"]), "")
        if role == "answer" and not check:
            key += "/notes"  # the exercise's own key is for the cell that checks it
        seen[key] += 1
        need, imports = needs.of(cell["code"])
        cell["live"] = {
            "key": key if seen[key] == 1 else f"{key}-{seen[key]}",
            "title": title,
            "role": role,
            "check": check,
            "needs": need,
            "imports": imports,
        }
        if role == "answer" and check and seen[key] == 1:
            exercises.append((key.removeprefix("ex/"), title, need))
    app.env.metadata[app.env.docname]["exercises"] = exercises


def mark_cells(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    cells = visible_cells(doctree)
    if app.builder.format != "html" or not cells:
        return
    if PYTHON in MISSING:
        note = f"This copy of the book was built without {PYTHON}. {REMEDY}"
        top_section(doctree).insert(1, html(f'<p class="live-notice">{note}</p>'))
    for cell in cells:
        facts = escape(json.dumps(cell["live"], separators=(",", ":")), quote=False)
        facts = facts.replace("'", "&#39;")
        cell.insert(0, html(f"<span class=\"live-cell\" data-facts='{facts}'></span>"))
        if cell["live"]["needs"]:
            note = f"This cell needs {cell['live']['needs']}, which the page lacks."
            if has_notebook(app.srcdir, docname):
                file = (
                    f"{'../' * docname.count('/')}downloads/{Path(docname).name}.ipynb"
                )
                note += f' <a href="{file}" download>Run it in the notebook</a>.'
            cell.insert(2, html(f'<p class="live-needs">{note}</p>'))


def in_the_page(app: Sphinx, docname: str) -> list[str]:
    """The names of a page's checked exercises that can be passed there."""
    exercises: Any = app.env.metadata[docname].get("exercises", [])
    return [name for name, _, need in exercises if not need]


def count(names: list[str]) -> str:
    return f'<span data-exercises="{" ".join(names)}"></span>' if names else ""


def link_to_work(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    names = in_the_page(app, docname)
    if app.builder.format == "html" and names and WORK_PAGE in app.env.found_docs:
        address = app.builder.get_relative_uri(docname, WORK_PAGE)
        work = f'<a href="{address}">Your work</a>'
        line = f"Exercises that run here: {count(names)} · {work}"
        top_section(doctree).insert(1, html(f'<p class="book-downloads">{line}</p>'))


class Progress(BookDirective):
    """``{progress}``: every checked exercise, by chapter. Filled once all is read."""

    def run(self) -> list[nodes.Node]:
        return [nodes.container(classes=["work-progress"])]


def list_exercises(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    boxes = doctree.findall(nodes.container)
    box = next((box for box in boxes if "work-progress" in box["classes"]), None)
    if box is None or app.builder.format != "html":
        return
    numbers = chapter_numbers(app.srcdir)
    for page in pages(app.srcdir):
        address = app.builder.get_relative_uri(docname, page)
        exercises: Any = app.env.metadata[page].get("exercises", [])
        rows = "".join(
            f'<li data-exercise="{name}"><a href="{address}#ex-{name}">{title}</a> '
            f"{name}{' (in the notebook)' if need else ''}</li>"
            for name, title, need in exercises
        )
        heading = f"{numbers[page]}. " if page in numbers else ""
        heading += escape(app.env.titles[page].astext())
        if rows:
            summary = f"<summary>{heading} {count(in_the_page(app, page))}</summary>"
            box += html(
                f'<details class="work-chapter">{summary}<ul>{rows}</ul></details>'
            )
