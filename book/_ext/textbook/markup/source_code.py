"""The package's real code, found by name, as the book lists it.

Doctests are left out, which ``literalinclude`` cannot do: they would double every
listing. So is a decorator whose name starts with ``checked``, which only checks input.
"""

import ast
import inspect
import pkgutil
import re
import textwrap
from itertools import groupby
from typing import Any

DOCTEST = re.compile(r'\n\n( +)>>> .*?\n *"""', re.DOTALL)
ONE_LINE = re.compile(r'(?m)^( +"""[^\n"]{1,77})\n +"""')
CHECKED = re.compile(r"(?m)^ *@checked\w*(\(.*\)|\(\n(.*\n)*? *\))?\n")


def resolve(name: str) -> Any:
    """The function, method or class with this dotted name, without its wrappers."""
    thing = pkgutil.resolve_name(name)
    return inspect.unwrap(getattr(thing, "fget", thing))


def source_of(thing: Any) -> str:
    code = CHECKED.sub("", inspect.getsource(thing))
    code = re.sub(r"  # (type: ignore|noqa).*", "", code)  # notes for our own tools
    code = DOCTEST.sub(r'\n\1"""', textwrap.dedent(code))
    return ONE_LINE.sub(r'\1"""', code).rstrip()


def listing_of(things: list[Any]) -> str:
    """Their sources in order, with neighbouring methods under their class's name."""
    blocks = []
    for owner, group in groupby(things, lambda t: t.__qualname__.rpartition(".")[0]):
        members = list(group)
        sources = [source_of(thing) for thing in members]
        if owner:
            cls = getattr(inspect.getmodule(members[0]), owner)
            header = re.findall(r"(?m)^class .*", inspect.getsource(cls))[0]
            sources = [header + "\n" + textwrap.indent("\n\n".join(sources), "    ")]
        blocks += sources
    return "\n\n\n".join(blocks)


def body_of(function: Any) -> str:
    """The statements between a function's docstring and its last ``return``."""
    code = textwrap.dedent(inspect.getsource(function))
    definition: Any = ast.parse(code).body[0]
    docstring, last = definition.body[0], definition.body[-1]
    end = last.lineno - 1 if isinstance(last, ast.Return) else None
    lines = code.splitlines()[docstring.end_lineno : end]
    return textwrap.dedent("\n".join(lines)).strip()
