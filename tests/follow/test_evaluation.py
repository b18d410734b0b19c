"""The evaluator against plain sets, on random corpora and random queries."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import product
from random import Random

import numpy as np
import pytest

from apps.follow.methods import steps
from apps.follow.methods.checking import parse
from apps.follow.methods.errors import QueryError
from apps.follow.methods.evaluation import Evaluation
from apps.follow.methods.network import Network, link_lists
from apps.follow.methods.queries import Kind, Named
from apps.follow.methods.sketch import MOST_STEPS_BACK, sketch
from tests.snapshots import Paper, id_of, snapshot_of

MEASURES = {kind: ["luck"] for kind in Kind}
COUNTRIES = ["IN", "NP", "US"]


def luck(pk):
    """A ranking without ties, in which some are unknown."""
    return float("nan") if pk % 7 == 3 else Random(pk).random()


@dataclass
class World:
    """A random corpus, and the model on it as plain sets of ids."""

    papers: list
    retracted: set
    withheld: set
    until: int
    self_citations: bool | None

    def __post_init__(self):
        self.kept = {
            p: paper
            for p, paper in enumerate(self.papers)
            if p not in self.retracted and paper.year <= self.until
        }
        self.byline = {p: set(map(id_of, paper.authors)) for p, paper in self.kept.items()}
        self.shown = {p: people - self.withheld for p, people in self.byline.items()}
        linking = {p: self.shown[p] if len(self.byline[p]) <= 25 else () for p in self.kept}
        writes = Counter((a, p) for p in self.kept for a in self.shown[p])
        follows = Counter(
            (a, b)
            for p, q in self.citations(self.self_citations is True)
            for a, b in product(linking[p], linking[q])
            if a != b
        )
        self.relations = {
            ("papers", "person"): writes,
            ("authors", "paper"): reverse(writes),
            ("coauthors", "person"): Counter(
                (a, b) for team in linking.values() for a, b in product(team, team) if a != b
            ),
        }
        cites = Counter(self.citations(self.self_citations is not False))
        for kind, out in (("paper", cites), ("person", follows)):
            mutual = {(a, b): n + out[b, a] for (a, b), n in out.items() if (b, a) in out}
            self.relations |= {
                ("fout", kind): out,
                ("fin", kind): reverse(out),
                ("fr", kind): mutual,
            }
        self.everyone = {"paper": set(self.kept), "person": {a for a, _ in writes}}

    def citations(self, own):
        links = {(p, q) for p, paper in self.kept.items() for q in paper.cites if q in self.kept}
        return [(p, q) for p, q in links if own or not self.byline[p] & self.byline[q]]

    def within(self, kind, code):
        if kind == "paper":
            return {p for p, paper in self.kept.items() if code in paper.countries.values()}
        addresses = [
            (id_of(name), paper.year, country)
            for paper in self.kept.values()
            for name, country in paper.countries.items()
        ]
        latest = {a: max(y for b, y, _ in addresses if b == a) for a, _, _ in addresses}
        return {a for a, y, c in addresses if (y, c) == (latest[a], code)} - self.withheld

    def query(self, random, kind, depth):
        """A query's text, its members, and its edges with their weights."""
        choice = random.choice(["step"] * 4 + ["sets"] * 2 + ["top"]) if depth else "start"
        if choice == "start" and random.random() < 0.7:
            pk = random.choice(sorted(self.everyone[kind]))
            return f"{kind}({pk})", {pk}, {}
        if choice == "start":
            code = random.choice(COUNTRIES)
            return f"{Kind(kind).plural}_in('{code}')", self.within(kind, code), {}
        if choice == "step":
            across = ("papers", "person") if kind == "paper" else ("authors", "paper")
            same = [r for r in self.relations if r[1] == kind and r[0] not in ("papers", "authors")]
            relation = random.choice([across, *same])
            text, start, _ = self.query(random, relation[1], depth - 1)
            edges = {
                (*relation, *ab): n for ab, n in self.relations[relation].items() if ab[0] in start
            }
            return f"{relation[0]}({text})", {edge[-1] for edge in edges}, edges
        text, members, edges = self.query(random, kind, depth - 1)
        if choice == "top":
            count = random.randint(1, 6)
            known = [pk for pk in members if not np.isnan(luck(pk))]
            text, members = f"top({count}, {text}, luck)", set(sorted(known, key=luck)[-count:])
        else:
            sign = random.choice("&|-")
            other, others, more = self.query(random, kind, random.randrange(depth))
            members = {"&": members & others, "|": members | others, "-": members - others}[sign]
            text, edges = f"({text} {sign} {other})", edges | (more if sign != "-" else {})
        return text, members, {edge: n for edge, n in edges.items() if edge[-1] in members}

    def network(self):
        snapshot = snapshot_of(self.papers)
        snapshot = replace(snapshot, retracted=np.isin(snapshot.paper_ids, list(self.retracted)))
        withheld = np.isin(snapshot.author_ids, list(self.withheld))
        return Network(snapshot, link_lists(snapshot), snapshot.years <= self.until, withheld)


def reverse(pairs):
    return {(b, a): n for (a, b), n in pairs.items()}


def random_world(random):
    names, count = [f"Person {n}" for n in range(40)], random.randint(20, 60)
    papers = []
    for p in range(count):
        size = random.choice([0, 1, 1, 2, 2, 2, 3, 3, 3, 3, 4, 4, 5, 25, 26])
        team = random.sample(names[: max(size, random.choice([12, 40]))], size)
        places = {name: random.choice(COUNTRIES) for name in team if random.random() < 0.8}
        cites = set(random.sample(range(count), random.randint(0, 8))) - {p}
        papers.append(Paper(random.randint(2015, 2020), team, places, cites=sorted(cites)))
    return World(
        papers,
        retracted=set(random.sample(range(count), 3)),
        withheld=set(map(id_of, random.sample(names, 2))),
        until=random.choice([2018, 2020]),
        self_citations=random.choice([None, True, False]),
    )


@dataclass
class Facts:
    network: Network

    def rows(self, part):
        if isinstance(part, Named):
            return np.flatnonzero(self.network.ids(part.kind) == part.key)
        return np.flatnonzero(self.network.within(part.kind, [part.place]))

    def scores(self, of, measure, rows):
        return np.array([luck(pk) for pk in self.network.ids(of.kind)[rows].tolist()])


def evaluate(network, text, self_citations=None):
    query = parse(text, MEASURES)
    assert parse(str(query), MEASURES) == query
    return Evaluation(network, Facts(network), self_citations).of(query.of)


@pytest.mark.parametrize("seed", range(40))
def test_members_edges_and_weights_agree_with_plain_sets(seed):
    random = Random(seed)
    world = random_world(random)
    network, with_edges = world.network(), 0
    for _ in range(80):
        text, members, edges = world.query(random, random.choice(list(Kind)), random.randint(1, 4))
        found = evaluate(network, text, world.self_citations)
        ids = network.ids(found.kind)
        assert sorted(ids[found.rows].tolist()) == sorted(members), text
        assert edges == {
            (step, kind, network.ids(kind)[a], ids[b]): weight
            for (step, kind), each in found.edges.items()
            for a, b, weight in zip(each.sources, each.targets, each.weights, strict=True)
        }, text
        totals = [sum(n for edge, n in edges.items() if edge[-1] == pk) for pk in ids[found.rows]]
        assert found.weights.tolist() == totals, text
        with_edges += bool(edges)
    assert with_edges >= 10


@pytest.mark.parametrize("seed", range(10))
def test_a_sketch_draws_only_true_edges_and_leaves_no_reached_member_unjoined(seed):
    random = Random(seed)
    world = random_world(random)
    network = world.network()
    for _ in range(20):
        text, _, edges = world.query(random, random.choice(list(Kind)), MOST_STEPS_BACK)
        found = evaluate(network, text, world.self_citations)
        heights, lines = sketch(network, found, found.rows[:5].tolist())
        pk = {dot: network.ids(dot.kind)[dot.row] for dot in heights}
        for source, target, step, weight in lines:
            assert world.relations[step, source.kind][pk[source], pk[target]] == weight
            assert source.column > target.column
        answers = {pk[dot] for dot in heights if not dot.column}
        joined = {pk[line.target] for line in lines if not line.target.column}
        assert joined == answers & {edge[-1] for edge in edges}
        assert len({(dot.column, height) for dot, height in heights.items()}) == len(heights)


def test_a_step_past_the_limit_is_refused_and_one_at_it_is_taken(monkeypatch):
    papers = [Paper(2019, ["Ana"]), *[Paper(2020, ["Bo", "Cy"], cites=[0])] * 4]
    network = World(papers, set(), set(), 2020, None).network()
    text = "top(1, authors(fin(paper(0))), weight)"  # 4 citations, 8 names, 2 people to rank
    monkeypatch.setattr(steps, "MOST_LINKS_READ", 14)
    assert evaluate(network, text).weights.tolist() == [4]
    for limit, at in [(13, text), (11, "authors(fin(paper(0)))"), (3, "fin(paper(0))")]:
        monkeypatch.setattr(steps, "MOST_LINKS_READ", limit)
        with pytest.raises(QueryError, match=f"over {limit} links") as error:
            evaluate(network, text)
        assert error.value.pieces(text)[1] == at
