"""What a build needed from the network and could not get.

The book still builds, and its last line says what is missing. With ``CI=true`` it
fails instead. A page that lacks its weights shrinks to a note, and is not cached.
"""

import atexit
import os
import re

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from textbook.contents import chapter_numbers, text_of, title_and

MISSING: dict[str, str] = {}  # what, and how to get it
UNRUN: set[str] = set()  # the pages whose published files could not be downloaded
REMEDY = "With a network that reaches huggingface.co, run `make html` again."
NOTE = (
    "This chapter runs a published model, whose files could not be downloaded when "
    f"this copy of the book was built. {REMEDY}"
)


def shortened(docname: str, text: str) -> str:
    return title_and(NOTE, text) if docname in UNRUN else text


def leave_unlinked(
    app: Sphinx, env: BuildEnvironment, node: addnodes.pending_xref, text: nodes.Element
) -> nodes.Element | None:
    """A reference into a page that was left out is no fault of the citing page."""
    name = re.sub(r"^(fig|exp|ex)-", "", node["reftarget"])
    for page in UNRUN:
        ledger_row = f"number-{chapter_numbers(app.srcdir).get(page)}-"
        if name.startswith(ledger_row) or name in text_of(app.srcdir, page):
            return text
    return None


def report(app: Sphinx, error: Exception | None) -> None:
    if UNRUN:
        MISSING[f"the published models for {', '.join(sorted(UNRUN))}"] = REMEDY
    if error is None and MISSING:
        lines = [f"This build lacks {what}. {how}" for what, how in MISSING.items()]
        if os.environ.get("CI") == "true":
            raise SystemExit("\n".join(lines))
        atexit.register(print, *lines, sep="\n")  # after Jupyter Book's own last words
