"""``{new}``, which introduces a term, and the glossary that collects the terms.

A page defines its terms, as YAML, in a ``{terms}`` block that it does not show.
"""

import re
import textwrap
from pathlib import Path

import yaml
from docutils import nodes
from sphinx import addnodes
from sphinx.util.docutils import ReferenceRole

from textbook.contents import chapter_numbers, link, text_of
from textbook.markup.blocks import BookDirective


class NewTerm(ReferenceRole):
    """The term in italics, linked to the glossary and entered in the index."""

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        term = " ".join(self.target.split())
        anchor = f"index-{self.env.new_serialno('index')}"
        index = addnodes.index(
            entries=[("single", spelling(self, term), anchor, "", None)]
        )
        target = nodes.target(ids=[anchor])
        reference = link("term", term, nodes.Text(self.title))
        return [
            index,
            target,
            nodes.emphasis("", "", reference, classes=["book-new"]),
        ], []


def definitions(root: Path, docname: str) -> dict[str, str]:
    found = re.search(r"(?ms)^```\{terms\}$(.*?)^```$", text_of(root, docname))
    return yaml.safe_load(found[1]) if found else {}


def spelling(role: NewTerm, term: str) -> str:
    """The term as the glossary spells it, so that the index has it once."""
    known = definitions(role.env.srcdir, role.env.docname)
    return next((name for name in known if name.lower() == term.lower()), term)


class Terms(BookDirective):
    def run(self) -> list[nodes.Node]:
        return []  # `definitions` reads the source, so that a preview has every term


class Glossary(BookDirective):
    def run(self) -> list[nodes.Node]:
        entries = [
            f"{term}\n"
            + textwrap.indent(f"{text} ({{Ch}}`{Path(docname).name}`)", "  ")
            for docname in chapter_numbers(self.env.srcdir)
            for term, text in definitions(self.env.srcdir, docname).items()
        ]
        self.env.note_reread()
        body = "\n\n".join(entries)
        made = self.parse(f"````{{glossary}}\n:sorted:\n\n{body}\n````")
        return [letters(made[0]), *made]


def letters(glossary: nodes.Node) -> nodes.raw:
    """A link to the first term under each letter."""
    first: dict[str, str] = {}
    terms = glossary.findall(nodes.term)  # Sphinx sorts them only later
    for term in sorted(terms, key=lambda term: term.astext().lower()):
        first.setdefault(term.astext()[0].upper(), term["ids"][0])
    links = "".join(f'<a href="#{at}">{letter}</a>' for letter, at in first.items())
    return nodes.raw("", f'<p class="book-letters">{links}</p>', format="html")
