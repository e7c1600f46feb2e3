"""Tells TeX where a page may end, so that none is left short or nearly blank."""

import math
from typing import TypeGuard

from docutils import nodes

from textbook.markup.blocks import block
from textbook.pdf.raw import inline_latex, latex, put_before

WHOLE = 15  # a cell with its output, or an exercise, this short stays on one page
TAIL = 15  # a chapter's last page has at least this many
LEAD_IN = 3  # a paragraph this short stays with the code that it announces


def is_code(node: nodes.Node) -> TypeGuard[nodes.container]:
    return isinstance(node, nodes.container) and bool(
        {"cell", "book-source"} & set(node["classes"])
    )


def lines_of(node: nodes.Node) -> int:
    """Roughly its height in print, in lines of code."""
    if isinstance(node, nodes.raw):
        return 0
    if isinstance(node, nodes.image):
        return 15
    if isinstance(node, nodes.literal_block):
        return len(node.astext().splitlines()) + 1
    if isinstance(node, nodes.math_block):
        return 3
    if isinstance(node, nodes.table):
        rows = [math.ceil(len(row.astext()) / 90) for row in node.findall(nodes.row)]
        return math.ceil(1.3 * sum(rows)) + 3
    if isinstance(node, nodes.TextElement):
        return math.ceil(1.2 * math.ceil(len(node.astext()) / 95) + 0.3)
    return sum(map(lines_of, node.children)) + 2 * isinstance(node, block)


def moves(node: nodes.Node) -> bool:
    """Whether TeX may float it, or break it by rules of its own."""
    if isinstance(node, block):
        return node["kind"] in ("experiment", "playground")
    return isinstance(node, nodes.figure | nodes.definition_list | nodes.citation)


def last_lines(cell: nodes.container, wanted: int) -> list[nodes.Node]:
    """Cut a long cell in two, at a line's start, and take the second part."""
    code = next(cell.findall(nodes.literal_block))
    lines = code.astext().splitlines()
    latest = len(lines) - max(3, wanted - lines_of(cell) + len(lines))
    cuts = [
        n for n in range(3, latest + 1) if "\n".join(lines[:n]).count('"""') % 2 == 0
    ]
    if not cuts:
        return []
    cut = max(cuts, key=lambda n: n + 8 * (not lines[n - 1]))  # best at a blank line
    rest = cell.deepcopy()
    del cell[1:]  # the output goes with the second part
    for part, kept in [(cell, lines[:cut]), (rest, lines[cut:])]:
        code = next(part.findall(nodes.literal_block))
        code.rawsource = "\n".join(kept).strip("\n")
        code[:] = [nodes.Text(code.rawsource)]
    return [latex(r"\bookrejoin"), rest]


def peel(node: nodes.Element, wanted: int) -> list[nodes.Node]:
    """Take about `wanted` lines from the end of `node`."""
    taken: list[nodes.Node] = []
    while wanted > 0 and node.children and not isinstance(node[-1], nodes.title):
        child = node[-1]
        whole = lines_of(child) <= wanted + 6 and not any(child.findall(moves))
        if whole or isinstance(child, nodes.paragraph | nodes.math_block):
            taken.insert(0, node.pop())
            wanted -= lines_of(child)
            continue
        if isinstance(child, nodes.section):
            taken[:0] = peel(child, wanted)
        elif isinstance(child, block) and child["kind"] in ("hint", "solution"):
            rest = peel(child, wanted)
            if lines_of(child) <= LEAD_IN + 5:  # too little to leave under its heading
                child.extend(rest)
                taken.insert(0, node.pop())
            else:
                taken.insert(0, block("", *rest, kind="rest", title=""))
        elif is_code(child):
            taken[:0] = last_lines(child, wanted)
        break
    return taken


def keep_the_tail(node: nodes.Element, environment: str = "booktail") -> None:
    """Have the last lines of `node` turn the page together."""
    if tail := peel(node, TAIL):
        node += [latex(rf"\begin{{{environment}}}"), *tail]
        node += latex(rf"\end{{{environment}}}")


def keep_the_lead_in(code: nodes.Element, lines: int) -> None:
    """A short paragraph that ends in a colon, or opens a task, turns with its code."""
    siblings = code.parent.children[: code.parent.index(code)]
    before = [n for n in siblings if isinstance(n, nodes.Element) and lines_of(n)]
    if not before or not isinstance(lead := before[-1], nodes.paragraph):
        return
    if lines_of(lead) > LEAD_IN:
        return
    if isinstance(code.parent, block) and len(before) == 1:
        put_before(code.parent, rf"\bookroom{{{lines + lines_of(lead) + 4}}}")
    elif lead.astext().endswith(":"):
        put_before(lead, rf"\bookroom{{{lines + lines_of(lead) + 1}}}")


def guide_page_breaks(book: nodes.document) -> None:
    """Keep short code with its output, and every picture ahead of the summary."""
    for box in list(filter(is_code, book.findall(nodes.container))):
        lines = sum(lines_of(code) + 1 for code in box.findall(nodes.literal_block))
        command = "bookroom" if lines <= WHOLE else "booklongcode"
        keep_the_lead_in(box, lines if lines <= WHOLE else 7)
        put_before(box, rf"\{command}{{{lines}}}")
        for output in box.children[1:]:
            if (
                isinstance(output, nodes.container)
                and lines_of(output) <= WHOLE < lines
            ):
                output.insert(0, latex(rf"\bookroom{{{lines_of(output) + 1}}}"))
    for code in list(book.findall(nodes.literal_block)):
        if isinstance(code.parent, nodes.section):
            keep_the_lead_in(code, min(lines_of(code) + 1, WHOLE))
    for task in list(book.findall(block)):
        short = task["kind"] in ("exercise", "solution") and lines_of(task) < WHOLE
        if short or task["kind"] == "question":
            put_before(task, rf"\bookroom{{{lines_of(task) + 1}}}")
    for work in list(book.findall(nodes.citation))[-7:-6]:
        text = next(work.findall(nodes.paragraph))
        text += inline_latex(r"\booklastworks")  # the rest turn the page with it
    for rubric in list(book.findall(nodes.rubric)):
        put_before(rubric, r"\bookroom{16}")
    for section in list(book.findall(nodes.section)):
        if section[0].astext() == "Exercises":
            put_before(section, r"\FloatBarrier\bookroom{20}")
        elif section[0].astext() == "Summary":
            put_before(section, r"\booksummary")
        elif isinstance(section.children[:2][-1], nodes.table):  # it cannot be split
            put_before(section, rf"\bookroom{{{lines_of(section[1]) + 5}}}")
