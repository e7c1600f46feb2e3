"""The printed index: where each term is defined (in bold) and where it comes up again,
the people cited, the symbols and the listings.

All that the pages cannot say for themselves is in ``book/_assets/index.yml``.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml
from docutils import nodes
from sphinx import addnodes
from sphinx.environment import BuildEnvironment
from sphinx.util import logging
from sphinxcontrib.bibtex.nodes import raw_latex

from textbook.markup.blocks import block
from textbook.markup.citations import filed_as, name_of
from textbook.pdf.raw import inline_latex, latex

logger = logging.getLogger(__name__)

MOST = 7  # later uses of one term: a longer row of pages helps nobody
HEADING = 3  # a term in a section's heading counts as this many mentions
BOLD = "|spxpagem"


def level(text: str) -> str:
    """One level of an entry: what it is sorted by, then what is printed."""
    key = re.sub(r"[^a-z0-9]+", " ", filed_as(text.replace("–", " "))).strip()
    shown = re.sub(r"([_&%#$])", r"\\\1", re.sub(r'(["!@|])', r'"\1', text))
    return f"{key}@{shown}".replace("'", "’")


def mark(entry: str) -> nodes.raw:
    return inline_latex(rf"\index{{{entry}}}")


def pattern_of(words: list[str]) -> re.Pattern[str]:
    """Any of `words`, or its plural. Capitals in them must match."""
    forms = [
        re.escape(word) if word != word.lower() else f"(?i:{re.escape(word)})"
        for word in words
    ]
    either = "|".join(forms).replace(r"\ ", r"\s+").replace("'", "’")
    return re.compile(rf"(?<![\w-])(?:{either})(?:e?s)?(?![\w+-])")


def prose(section: nodes.Element) -> Iterator[nodes.paragraph]:
    """Its running text, without boxes, tables and captions, which may move."""
    for paragraph in section.findall(nodes.paragraph):
        parent = paragraph.parent
        if isinstance(parent, nodes.section | nodes.list_item) or (
            isinstance(parent, block) and parent["kind"] == "misreading"
        ):
            yield paragraph


class Index:
    def __init__(self, book: nodes.document, env: BuildEnvironment) -> None:
        self.book, self.env = book, env
        file = Path(env.srcdir, "book/_assets/index.yml")
        self.given = yaml.safe_load(file.read_bytes())
        self.pages = {
            Path(page["docname"]).name: page
            for page in book.findall(addnodes.start_of_file)
            if "/appendix/" not in page["docname"] or "primer" in page["docname"]
        }
        self.passages = [
            (name, section[0].astext(), [(p, p.astext()) for p in prose(section)])
            for name, page in self.pages.items()
            for top in page.children
            if isinstance(top, nodes.section)
            for section in top.children
            if isinstance(section, nodes.section) and section[0].astext() != "Summary"
        ]
        self.defined: dict[str, set[str]] = {}  # the pages that introduce each term

    def write(self) -> None:
        self.definitions()
        for term in [*self.defined, *self.given["mentioned"]]:
            self.later_uses(term)
        self.people()
        self.symbols()
        self.listings()
        self.cross_references()

    def headings(self, term: str) -> list[str]:
        """Entries that list `term`: "leaky ReLU" is also "ReLU, leaky"."""
        entries = []
        for heading, members in self.given["under"].items():
            if term in members:
                short = term.removesuffix(f" {heading}")
                entries.append(f"{level(heading)}!{level(short)}")
        for head in self.defined.keys() - self.given["under"].keys():
            if term.endswith(f" {head}") and term not in self.given["unrelated"]:
                entries.append(
                    f"{level(head)}!{level(term.removesuffix(head).strip())}"
                )
        return sorted(entries)

    def definitions(self) -> None:
        """Sphinx's own entries give way to ours: those of ``{new}``, in bold."""
        found = [
            (name, node, node["entries"][0][1])
            for name, page in self.pages.items()
            for node in page.findall(addnodes.index)
            if node["entries"]
        ]
        for name, _, term in found:
            self.defined.setdefault(term, set()).add(name)
        for node in self.book.findall(addnodes.index):
            node["entries"] = []
        for _, node, term in found:
            entries = [level(term), *self.headings(term)]
            node.replace_self([mark(entry + BOLD) for entry in entries])

    def later_uses(self, term: str) -> None:
        """In each other chapter, the section that says most about `term`."""
        if term in self.given["ambiguous"]:
            return
        synonyms = [word for word, to in self.given["see"].items() if to == term]
        spellings = self.given["mentioned"].get(term) or [term]
        pattern = pattern_of(spellings + [w for w in synonyms if w.isupper()])
        best: dict[str, tuple[int, nodes.paragraph]] = {}
        for name, heading, paragraphs in self.passages:
            hits = [p for p, text in paragraphs for _ in pattern.findall(text)]
            in_heading = HEADING * bool(pattern.search(heading))
            if not hits or name in self.defined.get(term, ()):
                continue
            if term in self.given["everyday"] and not in_heading:
                continue
            if (score := len(hits) + in_heading) > best.get(name, (0,))[0]:
                best[name] = score, hits[0]
        uses = sorted(best.values(), key=lambda use: -use[0])[:MOST]
        for _, paragraph in uses:
            paragraph.insert(0, mark(level(term)))
        if best and term not in self.defined:
            _, first = next(iter(best.values()))
            first[:0] = [mark(entry) for entry in self.headings(term)]

    def people(self) -> None:
        """The authors that a citation names, once in each chapter."""
        domain: Any = self.env.get_domain("cite")
        works = {work.citation_id: work.entry for work in domain.citations}
        for page in self.pages.values():
            seen = set()
            for link in list(page.findall(raw_latex)):
                cited = re.match(r"\\hyperlink\{cite\..*:(.*?)\}", link.rawsource)
                if not cited or isinstance(link.parent.parent, nodes.caption):
                    continue
                authors = works[cited[1]].persons["author"]
                for name in map(name_of, authors if len(authors) < 3 else authors[:1]):
                    if name not in seen:
                        seen.add(name)
                        link.parent.insert(0, mark(level(name)))

    def symbols(self) -> None:
        """Each at its first use in the chapter named, and in the order given."""
        for place, (tex, meaning, name) in enumerate(self.given["symbols"]):
            kinds = nodes.math | nodes.math_block
            pattern = re.compile(rf"(?<![A-Za-z\\]){re.escape(tex)}(?![A-Za-z])")
            paragraphs = (p for p in prose(self.pages[name]))
            uses = (
                use
                for paragraph in paragraphs
                for use in paragraph.findall(lambda node: isinstance(node, kinds))  # noqa: B023
                if pattern.search(use.astext())
            )
            if (use := next(uses, None)) is None:
                logger.warning("index.yml: the text of %s has no %s", name, tex)
                continue
            entry = rf"*{place:03}@${tex}$\enspace {meaning}"
            use.parent.insert(use.parent.index(use), mark(entry))

    def listings(self) -> None:
        seen = set()
        for box in self.book.findall(nodes.container):
            if "book-source" in box["classes"]:
                for name in re.findall(
                    r"(?m)^(?:def|class) ([A-Za-z]\w*)", box[1].astext()
                ):
                    key, shown = level(name).split("@")
                    if (name, box[0].astext()) not in seen:
                        seen.add((name, box[0].astext()))
                        next(box.findall(nodes.paragraph)).append(
                            mark(rf"{key}@\bookcode{{{shown}}}")
                        )

    def cross_references(self) -> None:
        """They come last, so that "see also" follows an entry's pages."""
        *_, last_page = self.book.findall(addnodes.start_of_file)
        known = (
            self.defined.keys() | self.given["mentioned"] | self.given["under"].keys()
        )
        for kind, command in [("see", "see"), ("see also", "seealso")]:
            for word, term in self.given[kind].items():
                if term not in known:
                    logger.warning("index.yml: %s is not in the index", term)
                ending = "seealso" if word in known else command
                last_page += latex(rf"\index{{{level(word)}|{ending}{{{term}}}}}")
