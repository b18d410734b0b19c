"""The demo corpus, which goes through the same import as any upload."""

from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from django.db import transaction

from apps.corpus.models import Corpus, Frame
from apps.corpus.services import create_corpus, find_corpus
from apps.imports.services import start_import
from apps.regions.models import Country, CountryGroup
from apps.simulations.corpora import write_demo

NAME = "Demo"


@transaction.atomic
def load_demo() -> None:
    """Queue its import, unless a corpus already has its name."""
    if find_corpus(NAME.lower()):
        return
    demo = Corpus(
        name=NAME,
        synthetic=True,
        source="Scholarweb's growth model",
        query="Invented research in South and Southeast Asia and their partner countries",
        frame=Frame.COUNTRIES,
        opening_group=CountryGroup.objects.filter(key="SAARC").first(),
    )
    create_corpus(demo, by=None)
    demo.frame_countries.set(Country.objects.filter(groups__key__in=["SAARC", "ASEAN"]))
    with TemporaryDirectory() as folder, ExitStack() as opened:
        paths = write_demo(Path(folder)).files
        files = [(path.name, opened.enter_context(path.open("rb"))) for path in paths]
        start_import(demo, files, by=None)
