"""What topics and search read. Imports write it, and it can always be made again."""

from django.contrib.postgres.indexes import GinIndex
from django.contrib.postgres.search import SearchVectorField
from django.db import models

from apps.corpus.models.corpus import Corpus
from apps.corpus.models.literature import CorpusRow, Publication, bulk_link


class PaperWords(CorpusRow):
    """A current paper's text, folded. Topics scan it, as an index would slow every import."""

    publication = models.OneToOneField(
        Publication, models.DO_NOTHING, primary_key=True, db_constraint=False, related_name="+"
    )
    # " title | abstract | keyword | keyword ": no phrase runs across a bar.
    words = models.TextField()
    keywords = models.TextField()  # "|keyword|keyword|"

    def __str__(self) -> str:
        return self.words


class Findable(models.TextChoices):
    PERSON = "person", "People"
    PAPER = "paper", "Papers"
    INSTITUTION = "institution", "Institutions"
    KEYWORD = "keyword", "Keywords"
    VENUE = "venue", "Venues"


# An entry's words as PostgreSQL's text search takes them, without its parser, which is slow.
LEXEMES = models.Func(
    "words",
    template="array_to_tsvector(string_to_array(btrim(%(expressions)s), ' '))",
    output_field=SearchVectorField(),
)


class SearchEntry(models.Model):
    """Something that search can find. Withheld people and retired ids have none."""

    pk = models.CompositePrimaryKey("target", "kind")
    target = models.BigIntegerField()  # its id; for a keyword, a hash
    corpus = bulk_link(Corpus, on_delete=models.CASCADE, db_index=False)
    weight = models.IntegerField()  # a paper's citations; anything else's papers
    kind = models.TextField(choices=Findable)
    words = models.TextField()  # see `index.entries.entry_words`
    keyword = models.TextField(blank=True)  # folded, in its own script

    class Meta:
        indexes = [
            models.Index(fields=["corpus", "kind", "weight"], name="entry_by_weight"),
            *(
                GinIndex(LEXEMES, condition=models.Q(kind=kind), name=f"{kind}_by_word")
                for kind in Findable.values
            ),
        ]

    def __str__(self) -> str:
        return self.words


class WordList(CorpusRow):
    """The words of one kind of entry, from which a mistyped one is guessed. Replaced whole."""

    kind = models.TextField(choices=Findable)
    entries = models.IntegerField()
    content = models.BinaryField()  # MessagePack: how many entries have each word, in order

    def __str__(self) -> str:
        return f"Words of {self.kind}"
