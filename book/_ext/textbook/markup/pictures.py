"""``{plot}`` and ``{experiment}``: place a picture that a cell of the page made."""

import json
import re
from base64 import b64decode
from pathlib import Path
from typing import Any, ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx import addnodes

from mlbook.experiments.export import mount_point
from mlbook.figures.style import WIDTH
from textbook.html.phones import keep_narrow_form
from textbook.markup.blocks import BookDirective, block
from textbook.pdf.wording import for_paper
from textbook.run.execution import products


class PictureDirective(BookDirective):
    required_arguments = 1

    def parts(self, *names: str) -> list[str]:
        """The content's parts, each of which starts with its name and a colon."""
        pieces = re.split(f"(?m)^({'|'.join(names)}): ", "\n".join(self.content))
        if tuple(pieces[1::2]) != names or pieces[0].strip():
            raise self.error(f"Expected these parts, in order: {', '.join(names)}.")
        return [piece.strip() for piece in pieces[2::2]]

    def image(self, alt: str, *kinds: str) -> tuple[nodes.image, dict[str, Any]]:
        """The named picture, saved in each of `kinds` for the writers to pick from."""
        name = self.arguments[0]
        for cell in self.env.temp_data["cells"]:
            for product in products(cell):
                if product.get("name") == name and ("spec" in product) == (
                    "png" in kinds
                ):
                    folder = Path(self.env.doctreedir, "pictures")
                    folder.mkdir(parents=True, exist_ok=True)
                    for kind in kinds:
                        data = b64decode(product["files"][kind])
                        (folder / f"{name}.{kind}").write_bytes(data)
                    uri = f"/{folder.relative_to(self.env.srcdir).as_posix()}/{name}.*"
                    image = nodes.image(uri=uri, alt=" ".join(alt.split()))
                    image["cell"] = {
                        "source": cell.source,
                        "png": product["files"]["png"],
                    }
                    return image, product
        raise self.error(f"No cell of this page ends in the {self.name} {name!r}.")


class Plot(PictureDirective):
    """A numbered figure. With ``:photo:``, dark mode leaves its colours alone."""

    option_spec: ClassVar = {"photo": directives.flag}

    def run(self) -> list[nodes.Node]:
        caption, alt = self.parts("Caption", "Alt")
        image, product = self.image(alt, "svg", "pdf")
        image["width"] = f"{min(100, round(100 * product['inches'] / WIDTH))}%"
        image["classes"] += [
            "book-photo" if "photo" in self.options else "book-picture"
        ]
        keep_narrow_form(self.env, self.arguments[0], product["files"].get("narrow"))
        text, _ = self.state.inline_text(caption, self.lineno)
        figure = nodes.figure("", image, nodes.caption("", "", *text), align="center")
        figure["title"] = self.number(figure, "Figure", f"fig-{self.arguments[0]}")
        return [figure]


class Experiment(PictureDirective):
    """A numbered experiment: live in HTML, and a still in print or without scripts."""

    def run(self) -> list[nodes.Node]:
        predict, notice, caption, alt = self.parts(
            "Predict", "Notice", "Caption", "Alt"
        )
        image, product = self.image(alt, "png", "pdf")
        image["classes"].append("book-picture")
        node = block(kind="experiment")
        node["title"] = self.number(node, "Experiment", f"exp-{self.arguments[0]}")
        for medium, text in [("html", predict), ("latex", for_paper(predict))]:
            node += addnodes.only("", *self.parse(f"**Predict.** {text}"), expr=medium)
        node += nodes.raw("", mount_point(json.loads(product["spec"])), format="html")
        still = [image, *self.parse(caption)]
        node += nodes.container("", *still, classes=["experiment-still"])
        node += block("", *self.parse(notice), kind="notice", title="What to notice")
        return [node]
