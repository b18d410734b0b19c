"""The seven example queries of Weigang, Dantas, Saleh and Li (2015), about a paper p."""

from typing import NamedTuple


class Example(NamedTuple):
    question: str
    pattern: str

    @property
    def needs_references(self) -> bool:
        return "fout({p})" in self.pattern

    def about(self, pk: int) -> str:
        return self.pattern.format(p=f"paper({pk})")


PUBLISHED = (
    Example("Which papers cite it?", "fin({p})"),
    Example("Who wrote the papers that cite it?", "authors(fin({p}))"),
    Example("What else do those papers cite?", "fout(fin({p})) - {p}"),
    Example("Which papers cite both it and one of its references?", "fin({p}) & fin(fout({p}))"),
    Example("Which papers does it cite?", "fout({p})"),
    Example("Which five of its references are the most cited?", "top(5, fout({p}), citations)"),
    Example(
        "Of what else its citers cite, which ten are the most influential?",
        "top(10, fout(fin({p})) - {p}, influence)",
    ),
)
