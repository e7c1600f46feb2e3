"""Joins the lines of an equation that was broken to fit a phone, where there is room.

A system of several equations keeps a line for each. On paper TeX does the measuring,
and on a screen book.js does.
"""

import re
from html import escape, unescape
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

ALIGNED = re.compile(r"(?s)\s*\\begin\{aligned\}(.*)\\end\{aligned\}\s*")
DISPLAYED = re.compile(r"(?s)\\\[\\begin\{split\}([^<]*)\\end\{split\}\\\](?=</div>)")
INDENT = r"^(?:[\s&]|\\q?quad)*"
OPERATOR = r"[-+]|\\(?:times|cdot|odot)\b"
RELATION = r"[=<>]|\\(?:leq?|geq?|approx|propto)\b"


def split(tex: str, separator: str) -> list[str]:
    """`tex` cut at each `separator` that is outside all braces and matrices."""
    pieces, depth, start = [], 0, 0
    for token in re.finditer(r"\\begin|\\end|\\.|[{}&]", tex):
        depth += (token[0] in ("{", r"\begin")) - (token[0] in ("}", r"\end"))
        if token[0] == separator and depth == 0:
            pieces.append(tex[start : token.start()].strip())
            start = token.end()
    return [*pieces, tex[start:].strip()]


def joined(rows: list[str], signs: str) -> list[str]:
    """`rows`, with each that carries on by one of `signs` moved up to the one above."""
    lines = rows[:1]
    for row in rows[1:]:
        rest = re.sub(INDENT, "", " ".join(split(row, "&")))
        own_left_side = re.match(r"\s*[-+].*&\s*=", row)
        ended = own_left_side or lines[-1].endswith((",", ";", "."))
        if not ended and (re.match(signs, rest) or lines[-1].endswith("{}")):
            lines[-1] = f"{lines[-1].removesuffix('{}')} {rest}"
        else:
            lines.append(row)
    return lines


def shorter_forms(tex: str) -> list[str]:
    """The other ways to set `tex`, each in fewer lines than the one before."""
    found = ALIGNED.fullmatch(tex)
    if not found or "aligned" in found[1] or "\\\\[" in tex:
        return []
    rows = split(found[1], r"\\")
    count, forms = len(rows), []
    for signs in (OPERATOR, f"{OPERATOR}|{RELATION}"):
        lines = joined(rows, signs)
        if len(lines) < count:
            count, body = len(lines), r" \\ ".join(lines)
            forms.append(rf"\begin{{aligned}}{body}\end{{aligned}}")
    return forms


def for_the_page(tex: str) -> str:
    r"""`tex` as ``\bookfit{fewer lines}{more lines}``, or unchanged."""
    for form in shorter_forms(tex):
        tex = rf"\bookfit{{{form}}}{{{tex.strip()}}}"
    return tex


def join_equations(book: nodes.document) -> None:
    for equation in book.findall(nodes.math_block):
        equation[:] = [nodes.Text(for_the_page(equation.astext()))]


def offer_shorter_forms(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: Any
) -> None:
    """Put an equation's shorter forms before it, hidden, with the shortest first."""

    def with_forms(equation: re.Match[str]) -> str:
        forms = [
            rf'<span class="book-form" hidden>\[{escape(form)}\]</span>'
            for form in reversed(shorter_forms(unescape(equation[1])))
        ]
        written = f'<span class="book-form">{equation[0]}</span>'
        return "".join([*forms, written]) if forms else equation[0]

    if "body" in context:
        context["body"] = DISPLAYED.sub(with_forms, context["body"])
