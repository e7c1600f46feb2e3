"""Gives a phone each figure's narrow form, where it has one."""

import re
import shutil
from base64 import b64decode
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

PHONES = "(max-width: 650px)"  # as in book.css
IMAGE = re.compile(r'<img [^>]*src="([^"]*_images)/([\w-]+)\.svg"[^>]*>')


def narrow_form(env: BuildEnvironment, name: str) -> Path:
    return Path(env.doctreedir, "pictures", f"{name}-narrow.svg")


def keep_narrow_form(env: BuildEnvironment, name: str, encoded: str | None) -> None:
    if encoded is None:
        narrow_form(env, name).unlink(missing_ok=True)
    else:
        narrow_form(env, name).write_bytes(b64decode(encoded))


def offer_narrow_forms(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: Any
) -> None:
    def with_source(image: re.Match[str]) -> str:
        file = narrow_form(app.env, image[2])
        if not file.exists():
            return image[0]
        Path(app.outdir, "_images").mkdir(exist_ok=True)
        shutil.copy(file, Path(app.outdir, "_images"))
        source = f'<source media="{PHONES}" srcset="{image[1]}/{file.name}">'
        return f"<picture>{source}{image[0]}</picture>"

    if "body" in context:
        context["body"] = IMAGE.sub(with_source, context["body"])
