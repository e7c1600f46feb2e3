"""Ties each row of the ledger to the passage of its chapter that gives the number.

The passage gets a label, and the row's ``{claim}`` is an ordinary reference to it. So a
row that leads nowhere fails the build, and a passage that moves takes its link along.
The passage is found by the row's numbers and words. To choose another, write the row's
label above it, as ``(number-3-lowest-loss-of-any-line)=``.
"""

import math
import re
from collections import Counter
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.docutils import SphinxRole

from mlbook._catalog import Chapter
from mlbook.claims.claim import Claim
from textbook.contents import chapter_numbers, link
from textbook.markup.blocks import block

logger = logging.getLogger(__name__)

SMALL = "zero one two three four five six seven eight nine ten eleven twelve"
DIGITS = {word: str(number) for number, word in enumerate(SMALL.split())}
POWERS = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
TEXT = nodes.paragraph | nodes.math_block | nodes.Sequential | nodes.block_quote
SHOWN = nodes.table | nodes.figure | nodes.container
CLOSING = ("Summary", "Questions", "Exercises")


def label_of(chapter: int, what: str) -> str:
    return nodes.make_id(f"number {chapter} {what}")


class ClaimRole(SphinxRole):
    """``{claim}`3 Lowest loss of any line```: the words as a link, and an address."""

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        chapter, what = self.text.strip().split(" ", 1)
        label = label_of(int(chapter), what)
        reference = link("ref", label, nodes.Text(what))
        self.set_source_info(reference)
        attributes = f'class="ledger-address" id="{label}" href="#{label}"'
        address = f' <a {attributes} aria-label="Address of this row">#</a>'
        return [reference, nodes.raw("", address, format="html")], []


def numbers_in(text: str) -> set[str]:
    """Each number in `text`, so that 161,051 is 161051, 0.20 is 0.2 and ten is 10."""
    text = re.sub(r"(?<=\d)(,|\{,\}|_)(?=\d{3}\b)", "", text.lower())
    text = re.sub("10([⁻⁰¹²³⁴-⁹]+)", lambda n: f"10^{n[1].translate(POWERS)}", text)
    text = re.sub(r"\s*(?:\\times|×)\s*10\^\{?(-?\d+)", r"e\1", text)
    text = re.sub(r"10\^\{?(-?\d+)", r"1e\1", text)
    text = re.sub(r"[a-z]+", lambda word: DIGITS.get(word[0], word[0]), text)
    found = re.findall(r"(?<![\w.])\d+(?:\.\d+)?(?:e[-+]?\d+)?", text)
    return {repr(float(number)) for number in found}


def features(text: str) -> set[str]:
    """Its numbers, each without its power of ten too, and the start of each word."""
    numbers = numbers_in(text)
    numbers |= {repr(float(n.partition("e")[0])) for n in numbers}
    return numbers | {word[:5] for word in re.findall(r"[a-z]{4,}", text.lower())}


def best_passage(claim: Claim, texts: list[str]) -> int | None:
    """Of the texts with most of the claim's numbers, the one most like its words."""
    values = numbers_in(claim.ours or claim.published)
    wanted = features(f"{claim.what} {claim.published}")
    have = [features(text) for text in texts]
    count = Counter(feature for found in have for feature in found)

    def likeness(i: int) -> tuple[int, float]:
        nearby = set().union(*have[max(i - 1, 0) : i + 2])
        shared = [*(wanted & have[i]), *(wanted & nearby)]  # its own count twice
        rarity = sum(math.log(len(texts) / count[feature]) for feature in shared)
        return len(values & have[i]), rarity

    possible = [i for i, found in enumerate(have) if found & (values or wanted)]
    return max(possible, key=likeness, default=None)


def passages(doctree: nodes.document) -> list[nodes.Element]:
    """Paragraphs, cells, equations and tables, but not the summary or the exercises."""
    return [
        node
        for node in doctree.findall(nodes.Element)
        if isinstance(node.parent, nodes.section)
        and node.parent[0].astext() not in CLOSING
        and isinstance(node, TEXT | SHOWN | block)
        and node.get("kind", "misreading") == "misreading"
        and "book-source" not in node["classes"]
    ]


def mark_passages(app: Sphinx, doctree: nodes.document) -> None:
    docname = app.env.docname
    chapter = Chapter(Path(docname).name)
    number = chapter_numbers(app.srcdir).get(docname)
    if number is None or not chapter.file("claims").exists():
        return
    found = passages(doctree)
    texts = [" ".join(node.findall(nodes.Text)) for node in found]  # without alt text
    targets: dict[int, nodes.target] = {}
    labels: Any = app.env.get_domain("std")
    for claim in chapter.load("claims").CLAIMS:
        label = label_of(number, claim.what)
        if label in doctree.ids or (place := best_passage(claim, texts)) is None:
            continue
        node = found[place]
        if isinstance(node, nodes.figure | nodes.table):  # LaTeX drops a target here
            node["ids"].append(label)
        else:
            if place not in targets:
                targets[place] = nodes.target()
                node.parent.insert(node.parent.index(node), targets[place])
            targets[place]["ids"].append(label)
        labels.note_hyperlink_target(label, docname, label)


def explain(app: Sphinx, domain: Any, node: addnodes.pending_xref) -> bool | None:
    if not node["reftarget"].startswith("number-"):
        return None
    logger.warning(
        "The ledger's row %r leads nowhere. Give its number in its chapter's text, "
        "or write (%s)= above the passage that computes it.",
        node.astext(),
        node["reftarget"],
        location=node,
    )
    return True
