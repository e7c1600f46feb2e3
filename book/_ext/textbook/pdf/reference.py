"""The package's reference, cut down for paper: each name, and what it is for."""

import re

from docutils import nodes
from sphinx import addnodes

from textbook.contents import top_section
from textbook.pdf.breaks import keep_the_tail
from textbook.pdf.raw import inline_latex, latex

NOTE = (
    "In print, each name has its arguments and one sentence. The web edition has the "
    "rest, with defaults, methods and examples, and so does Python’s help."
)


def arguments_of(signature: addnodes.desc_signature) -> str:
    """Those that must be given, and dots for the others."""
    lists = list(signature.findall(addnodes.desc_parameterlist))
    if not lists:
        return ""
    given = [parameter.astext() for parameter in lists[0].children]
    needed = [text for text in given if re.fullmatch(r"(?!\*args)\*?[A-Za-z]\w*", text)]
    return f"({', '.join(needed + ['…'] * (len(needed) < len(given)))})"


def name_of(entry: addnodes.desc) -> str:
    return next(entry.findall(addnodes.desc_name)).astext()


def one_line(entry: addnodes.desc) -> nodes.paragraph:
    """It keeps the entry's labels, so that links to it and its methods still work."""
    signature, content = entry.children[0], entry.children[-1]
    assert isinstance(signature, addnodes.desc_signature)
    labels = [i for node in entry.findall(nodes.Element) for i in node["ids"]]
    summary = next(
        (p for p in content.children if isinstance(p, nodes.paragraph)), None
    )
    line = nodes.paragraph(
        "",
        "",
        nodes.target(ids=labels),
        inline_latex(r"\bookname{"),
        nodes.Text(name_of(entry)),
        inline_latex("}{"),
        nodes.Text(arguments_of(signature)),
        inline_latex("}"),
    )
    line += summary.children if summary else []
    return line


def shorten_the_reference(page: addnodes.start_of_file) -> None:
    top = top_section(page)
    modules = [node for node in top.children if isinstance(node, nodes.section)]
    for module in modules:
        entries = [
            entry
            for entry in module.findall(addnodes.desc)
            if not isinstance(entry.parent, addnodes.desc_content)
        ]
        ordered = sorted(entries, key=lambda entry: name_of(entry).lower())
        for entry, line in zip(entries, list(map(one_line, ordered)), strict=True):
            entry.parent.replace(entry, line)
    if modules:
        start = [nodes.paragraph(text=NOTE), latex(r"\begin{bookreference}")]
        top[top.index(modules[0]) : top.index(modules[0])] = start
        keep_the_tail(top)
        top += latex(r"\end{bookreference}")
