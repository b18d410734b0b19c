from typing import Any

from apps.recommendations.methods.record.judging import ADAMIC_ADAR, CHANCE, DEFAULT, PUBLISHED
from apps.recommendations.record.findings import METHODS, Record, amount
from apps.ui.charts import ACCENT, AXIS, NEUTRAL, PALETTE, Chart, figure, hover, ranked_bars
from apps.ui.listing import Row
from apps.ui.words import chance, percentage

COLOURS = {DEFAULT: ACCENT, PUBLISHED: PALETTE[1], ADAMIC_ADAR: PALETTE[2], CHANCE: NEUTRAL}
SYMBOLS = {DEFAULT: "circle", PUBLISHED: "square", ADAMIC_ADAR: "diamond", CHANCE: "x"}
LOWEST_SHARE = 1e-5  # a logarithmic axis has no zero


def hits_chart(record: Record, top: int) -> Chart:
    rows = record.at(top)
    names, hits = [METHODS[method] for method in rows], [row["hits"] for row in rows.values()]
    texts = [
        amount(row["hits"]) + f" of {row['listed']:,}" * (row["listed"] < top)
        for row in rows.values()
    ]
    bars = ranked_bars(
        names,
        hits,
        texts,
        hovers=[hover(name, text) for name, text in zip(names, texts, strict=True)],
        links=[],
        colours=[COLOURS[method] for method in rows],
        least_range=10,  # one hit against none must not look like a landslide
    )
    title = f"Of the top {top:,} pairs in {record.results.summary['cut_off']}, how many formed"
    caption = "“Shared co-authors” is the Adamic-Adar rule, the usual simple baseline."
    return Chart(f"hits-in-{top}", title, caption, bars, shape="bars")


def precision_chart(record: Record) -> Chart:
    traces = [
        _series(
            method,
            [row["recall"] for row in rows],
            [row["precision"] for row in rows],
            [f"{amount(row['hits'])} of its top {row['listed']:,} formed" for row in rows],
        )
        for method, rows in _by_method([row for row in record.hits if row["hits"]]).items()
    ]
    return Chart(
        "precision-recall",
        "Precision and recall",
        "Each line runs from a list of 50 pairs to one of 10,000. Higher is better.",
        figure(
            traces,
            showlegend=True,
            xaxis=_axis("Share of all new pairs found (recall)", rangemode="tozero"),
            yaxis=_axis("Share of the list that formed (precision)", rangemode="tozero"),
        ),
    )


def calibration_chart(bands: list[Row]) -> Chart:
    def shown(share: float) -> float:
        return max(share, lowest)

    positive = [row[name] for row in bands for name in ("predicted", "observed") if row[name]]
    lowest = max(min(positive, default=LOWEST_SHARE) / 2, LOWEST_SHARE)
    line = {"color": NEUTRAL, "dash": "dot", "width": 1}
    traces: list[dict[str, Any]] = [
        {"x": [lowest, 1], "y": [lowest, 1], "mode": "lines", "line": line}
        | {"showlegend": False, "hoverinfo": "skip"}
    ]
    for method, rows in _by_method(bands).items():
        bounds = {
            "array": [shown(row["high"]) - shown(row["observed"]) for row in rows],
            "arrayminus": [shown(row["observed"]) - shown(row["low"]) for row in rows],
        }
        series = _series(
            method,
            [shown(row["predicted"]) for row in rows],
            [shown(row["observed"]) for row in rows],
            [
                f"Given {chance(row['predicted'])}: {row['formed']:,} of {row['pairs']:,} formed"
                for row in rows
            ],
        )
        bars = {"thickness": 1, "width": 0, "color": COLOURS[method]}
        traces.append(series | {"mode": "markers", "error_y": bounds | bars})
    logarithmic = {"type": "log", "dtick": 1, "tickformat": "~p"}
    return Chart(
        "calibration",
        "Calibration",
        "On the dotted line, chances came true as given. Bars are 95% intervals, and a band in "
        "which no pair formed sits at the foot. The two baselines promise what came true of them "
        "in the three years before. The published model's scores were never meant as chances.",
        figure(
            traces,
            showlegend=True,
            xaxis=_axis("Chance given", **logarithmic),
            yaxis=_axis("Share that formed", **logarithmic),
        ),
    )


def drivers_chart(drivers: list[Row]) -> Chart:
    names, shares = [row["evidence"] for row in drivers], [row["share"] for row in drivers]
    texts = [percentage(share, 1) for share in shares]
    hovers = [hover(name, text) for name, text in zip(names, texts, strict=True)]
    return Chart(
        "drivers",
        "What drives the model",
        "Each kind of evidence's share of what raised or lowered the chances of the whole "
        "corpus's top 1,000 pairs. It says what predicts a pair, and not what causes one.",
        ranked_bars(names, shares, texts, hovers=hovers, links=[]),
        shape="bars",
    )


def _by_method(rows: list[Row]) -> dict[str, list[Row]]:
    grouped = {method: [row for row in rows if row["method"] == method] for method in METHODS}
    return {method: own for method, own in grouped.items() if own}


def _series(method: str, x: list[float], y: list[float], notes: list[str]) -> dict[str, Any]:
    return {
        "name": METHODS[method],
        "x": x,
        "y": y,
        "mode": "lines+markers",
        "line": {"color": COLOURS[method], "width": 2},
        "marker": {"color": COLOURS[method], "symbol": SYMBOLS[method], "size": 7},
        "hovertext": [hover(METHODS[method], note) for note in notes],
        "hoverinfo": "text",
    }


def _axis(title: str, **options: Any) -> dict[str, Any]:
    return AXIS | {"title": {"text": title, "font": {"size": 12}}, "tickformat": "~%"} | options
