"""A profile's ties are those of the graphs that the rankings walk."""

import pytest

from apps.corpus import relations
from apps.corpus.models import Author, Authorship
from apps.corpus.scope import Scope
from apps.corpus.selection import scoped_snapshot
from apps.corpus.topic import read_topic
from apps.science.networks import citation_graph, coauthor_graph, follow_graph
from tests.briefs.corpora import tangled
from tests.exports import ANA, BIR, CHA, ingest, paper, record, wos

SCOPES = [{}, {"until": 2019}, {"about": read_topic("keyword:delta")}]


@pytest.mark.parametrize("parts", SCOPES, ids=["whole", "until", "topic"])
def test_weights_are_those_of_the_graphs(corpus, parts):
    ingest(corpus, tangled(SCOPES.index(parts)))
    with_retracted = scoped_snapshot(corpus, corpus.version, **parts)
    snapshot = with_retracted.credited
    assert with_retracted.retracted.any()
    assert snapshot.team_sizes.max() > 25
    follows = follow_graph(snapshot, citation_graph(snapshot, self_citations=False)).toarray()
    graphs = {
        relations.followees: follows,
        relations.followers: follows.T,
        relations.coauthors: coauthor_graph(snapshot, by_team_size=False).toarray(),
    }
    ids = snapshot.author_ids.tolist()
    people = Author.objects.in_bulk(ids)
    for relation, graph in graphs.items():
        assert graph.max() > 1
        for pk, row in zip(ids, graph, strict=True):
            ties = relation(Scope(corpus, **parts), people[pk])
            expected = {other: weight for other, weight in zip(ids, row, strict=True) if weight}
            assert dict(ties.people.values_list("pk", "weight")) == expected


def test_a_person_who_is_twice_in_a_byline_counts_once(corpus):
    ingest(corpus, wos(record(1, ANA, year=2018), record(2, BIR, CHA, year=2019, cites=[1])))
    ana, birat = (Author.objects.get(name__startswith=name) for name in ("Ana", "Birat"))
    Authorship.objects.filter(publication=paper(corpus, 2)).update(author=birat)
    ties = relations.followers(Scope(corpus), ana)
    assert (ties.weights, ties.latest) == ({birat.pk: 1}, {birat.pk: 2019})
