from apps.corpus.models.corpus import Corpus, Frame, Member, Role
from apps.corpus.models.index import Findable, PaperWords, SearchEntry, WordList
from apps.corpus.models.literature import (
    Author,
    Authorship,
    Citation,
    Cluster,
    CorpusRow,
    Institution,
    Kind,
    Publication,
    Venue,
    bulk_link,
    country_codes,
)

__all__ = [
    "Author",
    "Authorship",
    "Citation",
    "Cluster",
    "Corpus",
    "CorpusRow",
    "Findable",
    "Frame",
    "Institution",
    "Kind",
    "Member",
    "PaperWords",
    "Publication",
    "Role",
    "SearchEntry",
    "Venue",
    "WordList",
    "bulk_link",
    "country_codes",
]
