"""What topics and search read. Imports write it, and it can always be made again."""

from django.db import models

from apps.corpus.models.literature import CorpusRow, Publication


class PaperWords(CorpusRow):
    """A current paper's text, folded. Topics scan it: an index would slow imports by an eighth."""

    publication = models.OneToOneField(
        Publication, models.DO_NOTHING, primary_key=True, db_constraint=False, related_name="+"
    )
    # " title | abstract | keyword | keyword ": no phrase runs across a bar.
    words = models.TextField()
    keywords = models.TextField()  # "|keyword|keyword|"

    def __str__(self) -> str:
        return self.words
