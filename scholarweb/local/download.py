"""Install a conda package: `python -m scholarweb.local.download CHANNEL SPEC PREFIX`."""

import asyncio
import os
import shutil
import sys
from pathlib import Path

import rattler


async def install(channel: str, spec: str, prefix: Path) -> None:
    downloads = prefix / ".downloads"
    records = await rattler.solve(
        [channel],
        [spec],
        gateway=rattler.Gateway(cache_dir=downloads / "index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, prefix, cache_dir=downloads / "packages", show_progress=False)
    shutil.rmtree(downloads)


if __name__ == "__main__":
    channel, spec, prefix = sys.argv[1:]
    try:
        asyncio.run(install(channel, spec, Path(prefix)))
    except Exception as error:
        sys.exit(" ".join(str(error).split()))
    os._exit(0)  # The installer's threads may still call into Python as it shuts down.
