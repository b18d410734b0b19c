"""What the benchmarks share: corpora to time, the peer, and a data folder of their own."""

import argparse
import multiprocessing
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from apps.simulations.corpora import write_benchmark

PROGRAM = [sys.executable, str(Path(__file__).resolve().parent.parent / "manage.py")]


def arguments(description: str | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument(
        "corpora",
        nargs="+",
        help="zips of Web of Science text files, or numbers of papers to invent",
    )
    parser.add_argument("--repeats", type=int, default=3, help="the median is reported")
    return parser.parse_args()


@contextmanager
def scratch() -> Iterator[Path]:
    """A temporary folder that also holds the data folder, so that no real one is touched."""
    with tempfile.TemporaryDirectory() as folder:
        for name in ("DATABASE_URL", "REDIS_URL"):
            os.environ.pop(name, None)
        os.environ["SCHOLARWEB_HOME"] = f"{folder}/home"
        yield Path(folder)


def unpack(corpus: str, within: Path) -> Path:
    folder = within / Path(corpus).stem
    if corpus.isdecimal():
        write_benchmark(folder, int(corpus))
    else:
        shutil.unpack_archive(corpus, folder)
    return folder


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def forget_cached_names() -> None:
    """A warm process has its code loaded, but has not seen these files before."""
    for name, module in list(sys.modules.items()):
        if name.startswith("apps.imports"):
            for value in vars(module).values():
                if hasattr(value, "cache_clear") and not isinstance(value, type):
                    value.cache_clear()


def peer_seconds(folder: Path) -> float:
    """metaknowledge reads the files, links their citations and ranks the co-author network.

    It resolves no countries or names and stores nothing. Its start-up is not counted.
    """
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as alone:
        return alone.submit(_time_peer, folder).result()


def _time_peer(folder: Path) -> float:
    import metaknowledge
    import networkx
    import scipy.sparse  # noqa: F401 - NetworkX would import it while being timed

    metaknowledge.VERBOSE_MODE = False

    def three_steps() -> None:
        records = metaknowledge.RecordCollection(str(folder))
        papers = {record.createCitation(): record for record in records}
        links = sum(
            cited in papers for record in records for cited in record.get("citations") or ()
        )
        if not links:
            raise SystemExit(f"metaknowledge found no citations in {folder.name}")
        networkx.pagerank(records.networkCoAuthor())

    return seconds(three_steps)
