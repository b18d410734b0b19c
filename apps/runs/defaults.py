"""The analyses that start by themselves, so that the dashboards are ready when opened."""

from itertools import chain, zip_longest

from apps.corpus.models import Corpus
from apps.runs.analyses import analyses
from apps.runs.services import start


def queue_defaults(corpus: Corpus) -> None:
    requests = [
        [
            analysis.request(scope, parameters)
            for scope in analysis.default_scopes(corpus)
            for parameters in analysis.default_parameters(corpus)
        ]
        for analysis in analyses().values()
    ]
    # One of each in turn, so that an analysis with many scopes holds up no other.
    for request in filter(None, chain.from_iterable(zip_longest(*requests))):
        run = request.existing()
        if run is None or not run.refused:
            start(request, by=None)


def queue_missing_defaults() -> None:
    for corpus in Corpus.objects.filter(publication_count__gt=0):
        queue_defaults(corpus)
