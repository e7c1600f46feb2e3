"""``{source}``: a listing of the package's code."""

import inspect
from html import escape
from pathlib import Path

from docutils import nodes
from sphinx.util.docutils import SphinxDirective

import mlbook
from textbook.markup.source_code import listing_of, resolve
from textbook.markup.standalone import FUTURE, Standalone, listed_by


class Source(SphinxDirective):
    """Takes one or more dotted names, such as ``mlbook.models.MLP.__call__``."""

    required_arguments = 1
    optional_arguments = 30

    def run(self) -> list[nodes.Node]:
        try:
            things = [resolve(name) for name in self.arguments]
        except (ImportError, AttributeError) as error:
            raise self.error(f"Cannot find the source: {error}") from None
        paths = dict.fromkeys(Path(inspect.getfile(thing)) for thing in things)
        alone = Standalone(things, listed_by(self.env.srcdir, self.env.docname))
        for thing in alone.seen:
            self.env.note_dependency(inspect.getfile(thing))
        code = listing_of(things)
        root = Path(mlbook.__file__).parents[1]
        where = ", ".join(path.relative_to(root).as_posix() for path in paths)
        prelude = alone.prelude()
        hidden = " hidden" * (prelude == FUTURE)  # only Copy needs that line
        fold = (
            f'<details class="book-prelude"{hidden}><summary>To run it alone</summary>'
            f"<pre>{escape(prelude)}</pre></details>"
        )
        return [
            nodes.container(
                "",
                nodes.paragraph("", "", nodes.literal(text=where)),
                nodes.literal_block(code, code, language="python"),
                nodes.raw("", fold, format="html"),
                classes=["book-source"],
            )
        ]
