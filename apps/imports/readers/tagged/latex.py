"""BibTeX values as plain text."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache

_ESCAPE_OR_BRACE = re.compile(r"\\([&_%#${}])|[{}]")
_COMMAND = re.compile(r"\\[^&_%#${}]")
_LETTER = re.compile(
    r"""\\["'`^~=.](?:\{\\?[A-Za-z]\}|[A-Za-z])|\\[cvuHkr]\{[A-Za-z]\}|\{\\[A-Za-z]{1,2}\}"""
)
_STYLE = re.compile(r"\\(?:emph|text(?:it|bf|sc|rm|tt))(?=\{)")
_BARE_SIGN = re.compile(r"(?<!\\)(?=[%&#])")
_BARE_DOLLAR = re.compile(r"(?<!\\)\$")
_AND_OR_BRACE = re.compile(r"(?<!\\)[{}]| and ", re.IGNORECASE)
_MIDDLE_SUFFIX = re.compile(r", ?(?:Jr|Sr|II|III|IV)\.?(?=,)")


class UnreadableLatex(ValueError):
    pass


def unescaped(value: str) -> str:
    """For the databases, which escape a few signs and otherwise write no LaTeX."""
    if "\\" in value or "{" in value:
        value = _ESCAPE_OR_BRACE.sub(r"\1", value.replace("{''}", '"'))
    return value.replace("``", '"').replace("`", "'")


def decoded(value: str) -> str:
    """For files kept by people, where accents and symbols are commands."""
    if "\\" in value:
        # The library is slow on long text, and the same few accented letters recur.
        value = _LETTER.sub(lambda letter: _converted(letter[0]), _STYLE.sub("", value))
    if _COMMAND.search(value):
        return _converted(value)
    value = value.replace("~", " ").replace("---", "\u2014").replace("--", "\u2013")
    return unescaped(value.replace("''", '"'))


def authors(value: str) -> list[str]:
    """Splits at each "and" outside braces."""
    names = []
    depth = start = 0
    for mark in _AND_OR_BRACE.finditer(value):
        if mark[0] in "{}":
            depth += 1 if mark[0] == "{" else -1
        elif not depth:
            names.append(value[start : mark.start()].strip())
            start = mark.end()
    return [*names, value[start:].strip()]


def without_suffix(name: str) -> str:
    """BibTeX writes Jr. between the family name and the given name."""
    return _MIDDLE_SUFFIX.sub("", name).strip()


@lru_cache(maxsize=1 << 12)
def _converted(value: str) -> str:
    value = _BARE_SIGN.sub(r"\\", value)  # a bare % would hide the rest, and a bare & vanish
    if len(_BARE_DOLLAR.findall(value)) % 2:
        value = _BARE_DOLLAR.sub(r"\\$", value)
    try:
        return unicodedata.normalize("NFC", _converter()(value))
    except Exception as error:  # the library has no one error for a command used wrongly
        raise UnreadableLatex from error


@cache
def _converter() -> Callable[[str], str]:
    from pylatexenc.latex2text import LatexNodes2Text  # type: ignore[import-untyped]

    convert: Callable[[str], str] = LatexNodes2Text().latex_to_text
    return convert
