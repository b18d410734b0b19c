"""The written files, as the product's own reader sees them, against the generator's truth."""

import os
import subprocess
import sys
from collections import Counter, defaultdict
from pathlib import Path

import networkx as nx
import pytest

from apps.imports.readers import read
from apps.imports.records import Record
from apps.regions.addresses import country_of
from apps.regions.catalogue import shipped_groups
from apps.science.errors import Refusal
from apps.simulations.corpora import write_benchmark, write_demo

MANAGE = Path(__file__).parents[2] / "manage.py"
MEMBERS = {group.key: set(group.members) for group in shipped_groups()}


class Corpus:
    def __init__(self, truth):
        self.truth = truth
        self.files = [read_records(path) for path in truth.files]
        self.papers = list({each.source_id: each for file in self.files for each in file}.values())


def read_records(path):
    with path.open("rb") as file:
        records = [record for _, record in read(file).items]
    assert all(isinstance(record, Record) for record in records)
    return records


def countries(paper):
    return {country_of(address.text) for address in paper.addresses}


def people(paper):
    return [(mention.family, mention.given) for mention in paper.mentions]


def share(values):
    values = list(values)
    return sum(values) / len(values)


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    return Corpus(write_demo(tmp_path_factory.mktemp("demo")))


@pytest.fixture(scope="module")
def benchmark(tmp_path_factory):
    return Corpus(write_benchmark(tmp_path_factory.mktemp("benchmark"), 3_000, seed=1))


@pytest.fixture(params=["demo", "benchmark"])
def corpus(request):
    return request.getfixturevalue(request.param)


def test_the_files_hold_the_true_counts(corpus):
    truth, papers = corpus.truth, corpus.papers
    assert max(map(len, corpus.files)) == 1_000
    assert sum(map(len, corpus.files)) == truth.records > truth.papers
    assert len(papers) == len({paper.title for paper in papers}) == truth.papers
    assert sum(len(paper.mentions) for paper in papers) == truth.authorships
    assert Counter(code for paper in papers for code in countries(paper)) == truth.papers_by_country


def test_references_lead_to_the_true_citations(corpus):
    by_place = {(each.venue_abbreviation, each.volume, each.page): each for each in corpus.papers}
    links = [
        (reference, by_place[place])
        for paper in corpus.papers
        for reference in paper.references
        if (place := (reference.venue, reference.volume, reference.page)) in by_place
    ]
    assert len(links) == corpus.truth.citations
    for reference, cited in links:
        assert reference.year == cited.year
        assert reference.dois in [(), (cited.doi,)]
        assert reference.author.startswith(cited.mentions[0].family)
    received = Counter(cited.source_id for _, cited in links)
    assert all(paper.times_cited >= received[paper.source_id] for paper in corpus.papers)


def test_a_benchmark_is_messy(benchmark):
    papers = benchmark.papers
    references = sum(len(paper.references) for paper in papers)
    assert references / len(papers) == pytest.approx(10, abs=0.3)
    assert benchmark.truth.citations / references == pytest.approx(0.3, abs=0.03)
    assert 0.05 < share(not paper.doi for paper in papers) < 0.2

    def initials_share(years):
        givens = (paper.mentions[0].given for paper in papers if paper.year in years)
        return share(given.isupper() for given in givens)

    assert initials_share(range(2001, 2008)) > 0.7
    assert 0.05 < initials_share(range(2008, 2025)) < 0.2


def test_demo_people_have_distinct_names_and_one_large_component(demo):
    graph = nx.Graph()
    for paper in demo.papers:
        nx.add_path(graph, people(paper))
    assert len(graph) == demo.truth.people
    assert 0.6 < max(map(len, nx.connected_components(graph))) / len(graph) < 0.95


@pytest.mark.parametrize("group", ["SAARC", "ASEAN"])
def test_demo_ties_within_a_region_are_rare_but_rising(demo, group):
    members = MEMBERS[group]
    papers = [(each.year, countries(each)) for each in demo.papers if countries(each) & members]
    early = share(len(codes & members) > 1 for year, codes in papers if year <= 2012)
    late = share(len(codes & members) > 1 for year, codes in papers if year > 2012)
    assert 0 < early < late < 0.1
    assert share(bool(codes - members) for _, codes in papers) > 2 * late
    assert share(len(codes) == 1 for _, codes in papers) > 0.6


def test_every_member_has_recent_authors_with_several_papers_in_the_demo(demo):
    recent_papers = defaultdict(Counter)
    for paper in demo.papers:
        if paper.year >= 2020:
            for person, mention in zip(people(paper), paper.mentions, strict=True):
                recent_papers[country_of(paper.addresses[mention.addresses[0]].text)][person] += 1
    for code in MEMBERS["SAARC"] | MEMBERS["ASEAN"]:
        assert sum(count >= 2 for count in recent_papers[code].values()) >= 3, code


def test_the_command_gives_the_same_bytes_in_another_process_and_needs_no_data_folder(tmp_path):
    subprocess.run(
        [sys.executable, MANAGE, "synthesize", tmp_path / "command", "--papers=300", "--seed=7"],
        env=os.environ | {"SCHOLARWEB_HOME": str(tmp_path / "home"), "PYTHONHASHSEED": "random"},
        check=True,
    )
    (same,) = write_benchmark(tmp_path / "same", 300, seed=7).files
    (other,) = write_benchmark(tmp_path / "other", 300, seed=8).files
    assert (tmp_path / "command" / same.name).read_bytes() == same.read_bytes()
    assert not (tmp_path / "home").exists()
    identifiers = [{record.source_id for record in read_records(path)} for path in (same, other)]
    assert set.isdisjoint(*identifiers)


def test_the_smallest_corpus_can_go_without_references(tmp_path):
    (path,) = write_benchmark(tmp_path, 100, references=0).files
    assert [record.references for record in read_records(path)] == [()] * 100


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"papers": 99}, "papers must be from 100 to 5,000,000, not 99"),
        ({"papers": 10**9}, "papers must be"),
        ({"papers": 100, "seed": -1}, "seed must be"),
        ({"papers": 100, "references": 101}, "references must be"),
        ({"papers": 5_000_000, "references": 21}, "papers times references"),
    ],
)
def test_silly_sizes_are_refused_before_anything_is_written(tmp_path, arguments, message):
    with pytest.raises(Refusal, match=message):
        write_benchmark(tmp_path / "corpus", **arguments)
    assert not (tmp_path / "corpus").exists()


def test_a_folder_in_use_or_a_file_is_refused(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(Refusal, match="is not empty"):
        write_benchmark(tmp_path, 100)
    with pytest.raises(Refusal, match="as a folder"):
        write_benchmark(tmp_path / "notes.txt", 100)
