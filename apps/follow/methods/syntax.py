"""From text to a tree of calls. What the names mean is left to `queries`."""

import re
from functools import cache

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken

from apps.follow.methods.errors import QueryError, Span, Suggestion

LONGEST_QUERY = 2000

# Word processors turn straight quotes into curly ones, so both are read.
GRAMMAR = r"""
    ?sum: product | sum (OR | EXCEPT) product -> combination
    ?product: atom | product AND atom -> combination
    ?atom: call | WORD | NUMBER | TEXT | "(" sum ")" -> bracket
    call: WORD "(" (sum ("," sum)*)? ")"

    AND.2: "&" | "∩" | /and\b/i
    OR.2: "|" | "∪" | /or\b/i
    EXCEPT.2: "-" | /except\b/i
    WORD: /[a-z_][a-z_0-9]*/i
    NUMBER: /[0-9]+/
    TEXT: /"([^"\\]|\\.)*"/s | /'[^']*'/ | /“[^”]*”/
    %ignore /\s+/
"""  # noqa: RUF001 - the sign for a union

EXPECTED = {
    "WORD": "a set, such as fin(…), or a value",
    "COMMA": "a comma",
    "RPAR": "a closing bracket",
    "AND": "one of & | -",
}


@cache
def _parser() -> Lark:
    return Lark(GRAMMAR, start="sum", parser="lalr", lexer="basic", propagate_positions=True)


def read(text: str) -> Tree[Token] | Token:
    if len(text) > LONGEST_QUERY:
        problem = f"A query has at most {LONGEST_QUERY:,} characters, and this has {len(text):,}."
        raise QueryError(problem, Span(LONGEST_QUERY, len(text)))
    try:
        return _parser().parse(text)
    except UnexpectedCharacters as error:
        at = error.pos_in_stream or 0
        if error.char in "\"'“":
            raise QueryError("This quotation is never closed.", Span(at, len(text))) from None
        problem = f"{error.char!r} has no meaning here. Names, titles and DOIs go in quotes."
        raise QueryError(problem, Span(at, at + 1)) from None
    except UnexpectedToken as error:
        raise _unexpected(error, text) from None


def _unexpected(error: UnexpectedToken, text: str) -> QueryError:
    expected = " or ".join(words for name, words in EXPECTED.items() if name in error.accepts)
    expected = expected or EXPECTED["AND"]  # the parser has already closed a whole query
    if error.token.type == "RPAR" and "WORD" not in error.accepts:
        return QueryError("This bracket closes nothing.", span_of(error.token))
    if error.token.type != "$END":
        return QueryError(f"Expected {expected}.{_advice(error.token, text)}", span_of(error.token))
    end = Span(len(text), len(text))
    if "RPAR" in error.accepts and "WORD" not in error.accepts:
        return QueryError("A closing bracket is missing.", end, [Suggestion(")")])
    return QueryError(f"The query ends too soon. Expected {expected}.", end)


def span_of(node: Tree[Token] | Token) -> Span:
    where = node if isinstance(node, Token) else node.meta
    return Span(where.start_pos or 0, where.end_pos or 0)


def quoted(text: str) -> str:
    return '"' + re.sub(r'(["\\])', r"\\\1", text) + '"'


def unquoted(token: str) -> str:
    return re.sub(r'\\(["\\])', r"\1", token[1:-1]) if token[0] == '"' else token[1:-1]


def _advice(token: Token, text: str) -> str:
    before = text[: token.start_pos].rstrip().lower()
    if before.endswith(" not"):
        return " To leave some out, write A - B."
    if before.rfind(",") > before.rfind("(") and token.type == "WORD":
        return " A ranking is one word, such as influence or h_index."
    return " Names, titles and DOIs go in quotes." * (token.type in ("WORD", "NUMBER"))
