"""Keeps punctuation on the line of the formula before it."""

import re
from typing import Any

from sphinx.application import Sphinx

FORMULA_AND_MARKS = re.compile(r'<span class="math [^>]*>[^<]*</span>[.,:;?!)]+')


def keep_with_formulas(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: Any
) -> None:
    if "body" in context:
        together = r'<span class="book-unbroken">\g<0></span>'
        context["body"] = FORMULA_AND_MARKS.sub(together, context["body"])
