"""Arrays that are made once, kept in storage, and mapped by every process that needs them."""

from collections.abc import Callable
from io import BytesIO

import numpy as np
from django.core.files.base import ContentFile, File
from django.core.files.storage import default_storage

from apps.corpus.locks import Lock
from apps.corpus.models import Corpus
from apps.science.arrays import Arrays


def kept_arrays(corpus: Corpus, folder: str, make: Callable[[], Arrays]) -> Arrays:
    with Lock.SNAPSHOT.held(corpus.pk):
        if not default_storage.exists(f"{folder}/complete"):
            for name, values in make().items():
                np.save(buffer := BytesIO(), values)
                default_storage.save(f"{folder}/{name}.npy", File(buffer))
            default_storage.save(f"{folder}/complete", ContentFile(b""))
    # Copy-on-write, because SciPy sorts a matrix's indices in place.
    names = [name[:-4] for name in default_storage.listdir(folder)[1] if name.endswith(".npy")]
    return {n: np.asarray(np.load(default_storage.path(f"{folder}/{n}.npy"), "c")) for n in names}
