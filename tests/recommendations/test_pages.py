"""The demo, analysed once, through the recommendation pages and filters."""

from django.db.models import Count

from apps.corpus.models import Authorship, Corpus
from apps.runs.models import Run
from apps.simulations.demo import load_demo
from tests.exports import finish

SAARC = {"AF", "BD", "BT", "IN", "LK", "MV", "NP", "PK"}


def test_the_demo_gets_pairs_for_every_member_and_every_kind_of_tie(signed_in):
    load_demo()
    load_demo()
    finish(Run.objects.get())
    demo = Corpus.objects.get()
    assert (demo.synthetic, demo.publication_count) == (True, 6000)
    assert (demo.first_year, demo.complete_through) == (2001, 2024)
    assert finish(Run.objects.get(kind="recommendations")).is_done
    assert finish(Run.objects.get(kind="recommendation_record")).is_done
    viewer = signed_in(demo, "viewer")

    def pairs(query=""):
        address = f"/api/v1/analyses/recommendations/pairs/?corpus=demo&group=SAARC&{query}"
        rows = viewer.get(address).json()["results"]
        assert rows
        return [({*row["a_country"]}, {*row["b_country"]}, row) for row in rows]

    assert all(a & SAARC and b & SAARC and not a & b for a, b, _ in pairs())
    assert all(a & b and a & SAARC for a, b, _ in pairs("ties=domestic"))
    assert all(bool(a & SAARC) != bool(b & SAARC) for a, b, _ in pairs("ties=outside"))
    for member in SAARC:
        assert all(member in a | b for a, b, _ in pairs(f"country={member}"))
    chances = [row["probability"] for *_, row in pairs()]
    assert chances == sorted(chances, reverse=True)
    for *_, row in pairs():
        papers = Authorship.objects.filter(author__in=[row["a_id"], row["b_id"]])
        assert not papers.values("publication").annotate(n=Count("author")).filter(n=2)

    page = viewer.get("/collaborations/", follow=True)
    assert page.context["scope"].group.key == "SAARC"
    assert pairs()[0][2]["a_name"] in page.context["answer"]
    assert "Shared co-authors" in page.text
