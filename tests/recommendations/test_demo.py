"""The demo, as it opens and with no paper that joins two members of SAARC."""

import numpy as np

from apps.corpus.models import Corpus
from apps.corpus.snapshots import load_snapshot
from apps.recommendations.analysis import Recommendations
from apps.runs.models import Run
from apps.simulations.demo import load_demo
from tests.exports import finish
from tests.recommendations.field import analyse, rows_of

SAARC = {"AF", "BD", "BT", "IN", "LK", "MV", "NP", "PK"}


def test_every_member_gets_pairs_even_where_no_two_ever_published_together(signed_in):
    load_demo()
    load_demo()
    finish(Run.objects.get())
    demo = Corpus.objects.get()
    assert (demo.synthetic, demo.publication_count) == (True, 6000)
    assert (demo.first_year, demo.complete_through) == (2001, 2024)
    assert finish(Run.objects.get(kind="recommendations")).is_done
    page = signed_in(demo, "viewer").get("/collaborations/", follow=True)
    assert page.context["answer"].startswith(
        "The likeliest new partnership across borders in SAARC"
    )

    whole = load_snapshot(demo, demo.version)
    apart = whole.select(whole.paper_countries @ np.isin(whole.country_codes, [*SAARC]) < 2)
    assert apart.paper_count < whole.paper_count
    probable, untapped = set(), set()
    for pair in rows_of(analyse(Recommendations(), apart, 2024).tables["pairs"]):
        ours, theirs = (SAARC.intersection(pair[f"{side}_countries"]) for side in "ab")
        if pair["cross_border"]:
            joined = {frozenset((x, y)) for x in ours for y in theirs}
            probable |= joined
            untapped |= joined if pair["untapped"] else set()
    assert len(probable) == 8 * 7 / 2
    assert set().union(*untapped) == SAARC
