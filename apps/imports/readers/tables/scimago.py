"""SCImago's table of journal ranks."""

import re

from apps.imports.readers import fields
from apps.imports.readers.tables import cells
from apps.imports.readers.tables.layout import Layout, Values
from apps.imports.records import JournalRank, Rejection

_COLUMNS = {
    "id": "Sourceid",
    "title": "Title",
    "issns": "Issn",
    "sjr": "SJR",
    "quartile": "SJR Best Quartile|SJR Quartile",
}
_NUMBER = re.compile(r"\d{1,3}(?:[.,]\d{1,20})?")
_QUARTILE = re.compile(r"[Qq][1-4]|-")


def _build(values: Values) -> JournalRank | Rejection:
    title, sjr, quartile = fields.without_markup(values["title"]), values["sjr"], values["quartile"]
    if not title:
        return Rejection("the journal has no title")
    if sjr.strip("-") and not _NUMBER.fullmatch(sjr):
        return Rejection(
            f"its SJR is “{fields.tidy(sjr)[:20]}”; a spreadsheet may have dropped "
            "the decimal comma, so upload the file as it was downloaded"
        )
    if quartile and not _QUARTILE.fullmatch(quartile):
        return Rejection("its quartile is not one of Q1 to Q4, so its cells may have moved")
    return JournalRank(
        title=title,
        issns=cells.issns(values["issns"]),
        year=fields.year(values["year"]),
        sjr=float(sjr.replace(",", ".")) if sjr.strip("-") else None,
        quartile=int(quartile[1]) if quartile.strip("-") else None,
    )


LAYOUT = Layout(
    "SCImago journal ranks",
    lambda keys: "sourceid" in keys and bool({"sjr", "sjrbestquartile", "sjrquartile"} & keys),
    _COLUMNS,
    _build,
    required=("title", "issns", "sjr", "quartile"),
    stated_above={"year": re.compile(r"total.?docs\W*_*(\d{4})", re.IGNORECASE)},
    short_rows=False,
)
