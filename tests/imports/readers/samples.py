"""Small invented exports."""

import io
import json

from apps.imports.readers import read

PAPER = {
    "AU": ["Okoro, AN", "de Wit, JP"],
    "AF": ["Okoro, Ada N.", "de Wit, Jan-Piet"],
    "TI": "Kites over the delta",
    "SO": "JOURNAL OF KITES",
    "LA": "English",
    "DT": "Article; Early Access",
    "DE": "kites; wind",
    "ID": "LIFT; DRAG",
    "AB": "We flew kites in Malmö.",
    "C1": [
        "[Okoro, Ada N.; de Wit, Jan-Piet] Delta Univ, Dept Wind, Lagos, Nigeria.",
        "[de Wit, Jan-Piet] Polder Inst, Delft, Netherlands.",
    ],
    "RP": "Okoro, AN (corresponding author), Delta Univ, Dept Wind, 1 Quay St, Lagos, Nigeria.",
    "EM": "a.okoro@example.org",
    "RI": "; de Wit, J./A-1234-2010",
    "OI": "Okoro, Ada/0000-0001-2345-678X",
    "FU": "Wind Fund [W-1; W-2]; Kite Trust",
    "CR": [
        "Rao K, 1999, J KITES, V3, P14, DOI 10.5555/(SICI)1<14::AID>3.0.CO;2-X",
        "[Anonymous], 2001, STRING HDB",
    ],
    "TC": "7",
    "SN": "0012-345x",
    "EI": "1234-5678",
    "J9": "J KITES",
    "PY": "2020",
    "VL": "9",
    "IS": "2",
    "BP": "101",
    "AR": "e77",
    "DI": "10.5555/KITE.1",
    "UT": "WOS:000000000000001",
    "DA": "2024-05-06",
}
WORK = {
    "id": "https://openalex.org/W1",
    "title": "Kites over Malmö",
    "publication_year": 2020,
    "authorships": [
        {
            "author": {"id": "https://openalex.org/A1", "display_name": "Ada Okoro"},
            "countries": ["NG"],
        }
    ],
}


def tagged(*papers):
    lines = ["FN Clarivate Analytics Web of Science", "VR 1.0"]
    for paper in papers:
        lines += ["PT J"]
        lines += [f"{tag} " + _joined(value, "\n   ") for tag, value in paper.items() if value]
        lines += ["ER", ""]
    return "\n".join([*lines, "EF"])


def tab(*papers):
    rows = [["J", *(_joined(value, "; ") for value in paper.values()), ""] for paper in papers]
    return "".join("\t".join(row) + "\n" for row in [["PT", *papers[0]], *rows])


def json_lines(*values):
    return "".join(json.dumps(value, ensure_ascii=False) + "\n" for value in values)


def page(*works):
    return {"meta": {"count": len(works)}, "results": list(works)}


def items(content):
    return list(read(io.BytesIO(content.encode() if isinstance(content, str) else content)).items)


def records(content):
    return [record for _, record in items(content)]


def _joined(value, separator):
    return value if isinstance(value, str) else separator.join(value)
