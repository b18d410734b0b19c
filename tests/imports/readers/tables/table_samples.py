"""A small invented table of each kind."""

import csv
import io

import xlsxwriter

from tests.imports.readers.samples import PAPER, records

LAGOS = "Dept of Wind, Delta University, Lagos, Nigeria"
DELFT = "Polder Institute, Delft, Netherlands"
SCOPUS = {
    "Authors": "Okoro A.; de Wit J.-P.",
    "Author full names": "Okoro, Ada (57000000001); de Wit, Jan-Piet (57000000002)",
    "Author(s) ID": "57000000001; 57000000002",
    "Title": 'Kites over Malmö, and "tails"',
    "Year": "2020",
    "Source title": "Journal of Kites",
    "Volume": "9",
    "Cited by": "7",
    "DOI": "10.5555/KITE.1",
    "Affiliations": f"{LAGOS}; {DELFT}",
    "Authors with affiliations": f"Okoro A., {LAGOS}; de Wit J.-P., {DELFT}, {LAGOS}",
    "Abstract": "We flew kites.\nThey fell.",
    "Funding Details": "Wind Fund, WF, (W-1, W-2); (2020/7)",
    "Funding Text 1": "Thanks.",
    "References": "Rao K.; Lind B., On string, J Kites, 3, pp. 14-20, (1999)",
    "Correspondence Address": f"J.-P. de Wit; {DELFT}; email: jp@example.org",
    "ISSN": "00123455",
    "PubMed ID": "123456",
    "Document Type": "Article",
    "EID": "2-s2.0-85000000001",
}
WOS = {"PT": "J"} | {
    tag: value if isinstance(value, str) else "; ".join(value) for tag, value in PAPER.items()
}
OPENALEX = {
    "id": "https://openalex.org/W1",
    "display_name": "Kites over Malmö",
    "publication_year": "2020",
    "authorships.author.display_name": "Ada Okoro|Kiran Rao|Jan de Wit",
    "authorships.author.id": "https://openalex.org/A1|https://openalex.org/A9999999999|",
    "authorships.countries": "NA||NL",
    "authorships.institutions.display_name": "Dune University||Polder Institute",
    "referenced_works": "https://openalex.org/W2|https://openalex.org/W3",
    "is_retracted": "False",
    "type": "book-chapter",
}
DIMENSIONS = {
    "Rank": "100",
    "Publication ID": "pub.1000000007",
    "Title": "Kites over Malmö",
    "PubYear": "2020",
    "Authors": "Okoro, Ada; de Wit, Jan",
    "Authors (Raw Affiliation)": (
        "Okoro, Ada (Delta University (Wind; Rain), Lagos, Nigeria; Dune College, Windhoek, "
        f"Namibia); de Wit, Jan ({DELFT}. jp@example.org)"
    ),
    "Times cited": "7",
}
LENS = {
    "Lens ID": "000-111-222-333-44X",
    "Title": "Kites over Malmö",
    "Publication Year": "2020",
    "Publication Type": "journal article",
    "Source Country": "Norway",
    "Author/s": "Ada N. Okoro; Jan de Wit",
    "References": "000-111-222-333-555; 000-111-222-333-666",
    "Citing Works Count": "7",
}
SCIMAGO = {
    "Rank": "1",
    "Sourceid": "12345",
    "Title": "Kites of Malmö",
    "Issn": "00123455",
    "SJR": "1,250",
    "SJR Best Quartile": "Q2",
    "Total Docs. (2021)": "40",
    "Categories": "Wind (Q2); String (Q3)",
}
TEMPLATE = {
    "Title": "Kites over Malmö",
    "Authors": "Okoro, Ada; Jan de Wit",
    "Year": "2020",
    "Countries": "NA; Netherlands | CA",
    "Citations": "7",
}
TABLES = {
    "scopus": SCOPUS,
    "wos": WOS,
    "openalex": OPENALEX,
    "dimensions": DIMENSIONS,
    "lens": LENS,
    "scimago": SCIMAGO,
    "template": TEMPLATE,
}


def grid(*papers):
    return [list(papers[0]), *(list(paper.values()) for paper in papers)]


def delimited(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def workbook(*sheets):
    file = io.BytesIO()
    options = {"strings_to_numbers": True, "strings_to_urls": False, "in_memory": True}
    with xlsxwriter.Workbook(file, options) as book:
        for rows in sheets:
            sheet = book.add_worksheet()
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return file.getvalue()


def one(paper, *without):
    [found] = records(delimited(grid({k: v for k, v in paper.items() if k not in without})))
    return found
