"""Reading a query, saying it in words, and pointing at its mistakes."""

from random import Random

import pytest

from apps.follow.methods.checking import DEEPEST, MOST_PARTS, parse
from apps.follow.methods.errors import QueryError
from apps.follow.methods.queries import Kind, Named, Within
from apps.follow.methods.syntax import LONGEST_QUERY
from apps.follow.methods.wording import Wording

MEASURES = {Kind.PAPER: ["citations"], Kind.PERSON: ["citations", "h_index"]}
A, B, C = "paper(1)", "paper(2)", "paper(3)"


def mistake(text):
    with pytest.raises(QueryError) as raised:
        parse(text, MEASURES)
    return raised.value


@pytest.mark.parametrize(
    ("text", "read_as"),
    [
        (f"{A} | {B} & {C}", f"{A} | ({B} & {C})"),
        (f"{A} - {B} | {C}", f"({A} - {B}) | {C}"),
        (f"{A} - ({B} - {C})", f"{A} - ({B} - {C})"),
        (f"{A} OR {B} and {C} except {A}", f"({A} | ({B} & {C})) - {A}"),
        (f"{A} ∪ {B} ∩ {C}", f"{A} | ({B} & {C})"),
        (" ( Size(\nFIN(person(“O'Neil”))) )", 'size(fin(person("O\'Neil")))'),
        (r'paper("A \"new\" \\ way")', r'paper("A \"new\" \\ way")'),
        ("people_in(SAARC) - people_in(Scope)", 'people_in("SAARC") - people_in(scope)'),
    ],
)
def test_precedence_and_other_spellings(text, read_as):
    assert str(parse(text, MEASURES)) == read_as


@pytest.mark.parametrize(
    ("text", "at", "says", "corrected"),
    [
        (f"fim({A})", "fim", "no function fim", f"fin({A})"),
        (f"followers({A})", "followers", "no function", f"fin({A})"),
        (f"xyzzy({A})", "xyzzy", "The functions are paper, person", None),
        (f"fin({A}", "", "closing bracket is missing", f"fin({A})"),
        (f"fin({A}))", ")", "closes nothing", None),
        (f"{A} {B}", "paper", "Expected one of & | -", None),
        (f"fin({A}, )", ")", "Expected a set", None),
        (f"{A} &", "", "ends too soon. Expected a set", None),
        ("fin(12)", "12", "Expected a set", "fin(paper(12))"),
        ("person(Ana Abara)", "Abara", "go in quotes", None),
        ("person(Ana)", "Ana", "in quotes", 'person("Ana")'),
        ("paper(10.5555/1)", ".", "DOIs go in quotes", None),
        ('paper("Silt)', '"Silt)', "never closed", None),
        ('paper(" ")', '" "', "Expected an id", None),
        (f"paper({'9' * 19})", "9" * 19, "Expected an id", None),
        (f"fin({A}, {B})", f"fin({A}, {B})", "Write it as fin(set)", None),
        (f"{A} & person(2)", "person(2)", "cannot be mixed", f"{A} & papers(person(2))"),
        (f"coauthors({A})", A, "takes people", f"coauthors(authors({A}))"),
        (f"fin(size({A}))", f"size({A})", "whole query", None),
        (f"top(0, {A}, citations)", "0", "1 or more", None),
        (f"top(1, {A}, h_index)", "h_index", "ranking of papers: citations, weight", None),
        (f"values({A}, citatons)", "citatons", "ranking", f"values({A}, citations)"),
        (f"top(1, {A}, weight)", "weight", "has weights", None),
        (f"weights({A} - fin({B}))", f"{A} - fin({B})", "has weights", None),
        ("people_in(3)", "3", "country or group", None),
    ],
)
def test_a_mistake_is_pointed_at(text, at, says, corrected):
    error = mistake(text)
    assert error.pieces(text)[1] == at
    assert says in error.problem
    assert [error.corrected(text, s) for s in error.suggestions[:1]] == [corrected] * bool(
        corrected
    )


def test_a_mistake_in_one_line():
    text = "fin(\n papr(1))"
    assert mistake(text).in_one_line(text) == (
        "At character 7, fin( »papr«(1)): There is no function papr. Did you mean paper or papers?"
    )


@pytest.mark.parametrize(
    ("query_of", "limit", "says"),
    [
        (lambda n: "fin(" * (n - 1) + A + ")" * (n - 1), DEEPEST, "10 deep"),
        (lambda n: "(" * (n - 1) + A + ")" * (n - 1), MOST_PARTS, "50 parts"),
        (lambda n: A.ljust(n), LONGEST_QUERY, "2,000 characters"),
    ],
)
def test_each_limit_is_exact(query_of, limit, says):
    assert parse(query_of(limit), MEASURES).of.kind is Kind.PAPER
    assert says in mistake(query_of(limit + 1)).problem


def test_any_damage_to_a_query_gives_a_query_or_a_mistake_inside_it():
    random, refused = Random(0), 0
    whole = f'values(top(3, fr(authors({A})) & (people_in("IN") - person(2)), weight), h_index)'
    for _ in range(2000):
        start = random.randrange(len(whole))
        put = random.choice(
            ["", "(", ")", ",", '"', "&", "7", "fin", "\\", "\0", "ſ", "()", " or "]
        )
        text = whole[:start] + put + whole[start + random.randrange(12) :]
        try:
            query = parse(text, MEASURES)
            assert parse(str(query), MEASURES) == query
        except QueryError as error:
            assert 0 <= error.span.start <= error.span.end <= len(text)
            refused += 1
    assert 1000 < refused < 2000
    assert "parts" in mistake("(" * 990 + A + ")" * 990).problem


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"fout(fin({A})) - {A}", "2 papers cited by the papers citing 1, other than that paper"),
        (f"fin({A} | {B})", "2 papers citing 1 or 2"),
        (
            f"fin({A}) - (fin({B}) | fout({C}))",
            "2 papers citing 1, but not (citing 2, or else cited by 3)",
        ),
        ("fr(person(1)) & people_in(IN)", "2 people in India both citing and cited by 1"),
        (
            f"authors(top(1, fin({A}), citations))",
            "2 people named on the top paper by fame among the papers citing 1",
        ),
    ],
)
def test_a_query_in_words(text, words):
    whole = parse(text, MEASURES).of
    names = {part: str(part.key) for part in whole.parts() if isinstance(part, Named)}
    names |= {part: "in India" for part in whole.parts() if isinstance(part, Within)}
    assert Wording(names, {"citations": "fame"}).count(whole, 2) == words
