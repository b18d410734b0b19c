"""What someone may have meant by a topic that selects nothing."""

import re
from contextlib import suppress

from apps.corpus.index.finding import find_entries
from apps.corpus.index.vocabulary import vocabulary_of
from apps.corpus.index.words import fold
from apps.corpus.models import Corpus, Findable, Venue
from apps.corpus.selection import topic_papers
from apps.corpus.topic import OPERATORS, Match, Term, Topic, named_topic, read_topic
from apps.science.errors import Refusal


def similar_topic(corpus: Corpus, topic: Topic) -> Topic | None:
    """One that does select papers. It is only ever offered, never applied."""
    term = topic.condition
    if isinstance(term, Term) and term.match in (Match.KEYWORD, Match.VENUE):
        text = _nearest_named(corpus, term)
    else:
        text = _respelt(corpus, topic.text)
    with suppress(Refusal):
        similar = read_topic(text)
        if similar != topic and len(topic_papers(corpus, corpus.version, similar)[0]):
            return similar
    return None


def selects_nothing(corpus: Corpus, topic: Topic) -> str:
    similar = similar_topic(corpus, topic)
    advice = f" Did you mean {similar}?" if similar else ""
    return f"This corpus has no paper {topic.in_sentence}.{advice}"


def _nearest_named(corpus: Corpus, term: Term) -> str:
    for found, *_ in find_entries(corpus, [Findable[term.match.name]], term.words, 1):
        name = found.keyword or Venue.objects.get(pk=found.target).name
        return named_topic(term.match, name)
    return term.words


def _respelt(corpus: Corpus, text: str) -> str:
    vocabularies = [vocabulary_of(corpus, kind) for kind in (Findable.PAPER, Findable.KEYWORD)]

    def nearest(found: re.Match[str]) -> str:
        word = fold(found[0])
        if word in OPERATORS or any(word in each.counts for each in vocabularies):
            return found[0]
        return next((other for each in vocabularies for other in each.near(word)), found[0])

    return re.sub(r"\b[^\W\d_]+\b(?![:*])", nearest, text)
