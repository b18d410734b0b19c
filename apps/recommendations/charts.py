from apps.corpus.scope import Scope
from apps.recommendations.findings import Measure, ties_between
from apps.ui.charts import Chart, hover, ranked_bars
from apps.ui.links import link
from apps.ui.listing import Row


def pair_link(scope: Scope, pair: Row, **settings: object) -> str:
    return link("pair", scope, a=pair["a_id"], b=pair["b_id"], **settings)


def pairs_chart(measure: Measure, pairs: list[Row], links: list[str]) -> Chart:
    names = [f"{pair['a_name']} + {pair['b_name']}" for pair in pairs]
    bars = ranked_bars(
        names,
        [pair[measure.column] for pair in pairs],
        [measure.text(pair).removeprefix("about ") for pair in pairs],
        hovers=[hover(name, ties_between(pair)) for name, pair in zip(names, pairs, strict=True)],
        links=links,
    )
    return Chart("best-pairs", measure.title, measure.caption, bars, shape="bars")


def total_text(total: float) -> str:
    return "under 0.01" if 0 < total < 0.01 else f"{total:.2g}" if total < 10 else f"{total:,.0f}"


def totals_chart(title: str, names: list[str], totals: list[float], links: list[str]) -> Chart:
    texts = [total_text(total) for total in totals]
    hovers = [hover(name, text) for name, text in zip(names, texts, strict=True)]
    caption = "Sums over the listed pairs, so places with more researchers come first."
    bars = ranked_bars(names, totals, texts, hovers=hovers, links=links)
    return Chart("best-places", title, caption, bars, shape="bars")
