from django.apps import AppConfig
from django.db.models.signals import post_migrate


class CorpusConfig(AppConfig):
    name = "apps.corpus"

    def ready(self) -> None:
        from apps.corpus.index.writing import index_earlier_corpora

        post_migrate.connect(index_earlier_corpora, sender=self)
