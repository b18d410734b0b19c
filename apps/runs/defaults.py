"""The analyses that start by themselves, so that the dashboards are ready when opened."""

from apps.corpus.models import Corpus
from apps.runs.analyses import analyses
from apps.runs.services import start


def queue_defaults(corpus: Corpus) -> None:
    for analysis in analyses().values():
        for scope in analysis.default_scopes(corpus):
            request = analysis.request(scope)
            run = request.existing()
            if run is None or not run.refused:
                start(request, by=None)


def queue_missing_defaults() -> None:
    for corpus in Corpus.objects.filter(publication_count__gt=0):
        queue_defaults(corpus)
