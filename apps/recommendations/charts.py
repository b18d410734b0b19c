from apps.corpus.scope import Scope
from apps.recommendations.findings import Record, ties_between
from apps.ui.charts import ACCENT, NEUTRAL, Chart, hover, ranked_bars
from apps.ui.links import papers_link
from apps.ui.listing import Row
from apps.ui.words import chance


def pairs_chart(scope: Scope, pairs: list[Row]) -> Chart:
    names = [f"{pair['a_name']} + {pair['b_name']}" for pair in pairs]
    bars = ranked_bars(
        names,
        [pair["probability"] for pair in pairs],
        [chance(pair["probability"]) for pair in pairs],
        hovers=[hover(name, ties_between(pair)) for name, pair in zip(names, pairs, strict=True)],
        links=[
            papers_link(scope, author=p["a_id"], or_author=p["b_id"], since=None) for p in pairs
        ],
    )
    return Chart(
        "likeliest-pairs",
        "Chance of a first joint paper within three years",
        "The chance that a pair forms unaided, which is not a measure of its worth.",
        bars,
        shape="bars",
    )


def record_chart(record: Record) -> Chart | None:
    if record.figures is None:
        return None
    hits = {
        "This model": record.figures.hits,
        "Shared co-authors": record.figures.adamic_adar_hits,
        "Picking at random": round(record.figures.chance_hits, 1),
    }
    texts = [f"{count:g}" if count else "0" for count in hits.values()]
    bars = ranked_bars(
        list(hits),
        list(hits.values()),
        texts,
        hovers=[hover(name, text) for name, text in zip(hits, texts, strict=True)],
        links=[],
        colours=[ACCENT, NEUTRAL, NEUTRAL],
        least_range=10,  # one hit against none must not look like a landslide
    )
    caption = "“Shared co-authors” is the Adamic-Adar rule, the usual simple baseline."
    return Chart("track-record", record.title, caption, bars, shape="bars")
