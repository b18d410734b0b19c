import pytest

from tests.exports import finish_all, ingest

OURS = ("rankings", "rank_stability", "bridges")


@pytest.fixture
def ranked(corpus, signed_in):
    """Imports files, runs the default analyses, and gives an analyst who can ask for `rows`."""

    def analyst_of(*files):
        ingest(corpus, *files, then_analyse=True)
        corpus.runs.active().exclude(kind__in=OURS).delete()
        finish_all()
        analyst = signed_in(corpus, "analyst")

        def rows(table, *columns, **values):
            path = f"/api/v1/analyses/{table if '/' in table else f'rankings/{table}'}/"
            answer = analyst.get(path, {"corpus": "rivers", "page_size": 1000} | values)
            assert answer.status_code == 200, answer.json()
            found = answer.json()["results"]
            return [tuple(row[column] for column in columns) for row in found] if columns else found

        def compute(analysis, **values):
            started = analyst.post(f"/api/v1/analyses/{analysis}/", {"corpus": "rivers"} | values)
            assert started.status_code == 202, started.json()
            finish_all()

        analyst.rows, analyst.compute = rows, compute
        return analyst

    return analyst_of
