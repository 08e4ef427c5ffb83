"""Gathers eight manuals that no model was trained or tuned on, from Debian 12's packages.

    python benchmarks/manuals.py FOLDER && osimlint FOLDER

It takes their reStructuredText sources, less changelogs and the stubs of API pages.
"""

import argparse
import re
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from osimlint.prose.formats import format_named, read_prose

PACKAGES = (
    "alembic",
    "cmake-doc",
    "pypy3-doc",
    *(f"python-{name}-doc" for name in ("attr", "dask", "gevent", "psycopg2", "xarray")),
)
LEFT_OUT = re.compile(r"change|release|whats|news|history|generated/|^api/")


def gather(package: str, out: Path) -> None:
    with TemporaryDirectory() as scratch:
        subprocess.run(["apt-get", "-qq", "download", package], cwd=scratch, check=True)
        subprocess.run(["dpkg", "--extract", *Path(scratch).glob("*.deb"), scratch], check=True)
        [sources] = (each for each in Path(scratch).rglob("_sources") if not each.is_symlink())
        for file in sources.rglob("*.rst.txt"):
            if not LEFT_OUT.search(name := file.relative_to(sources).as_posix()):
                (out / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, out / name)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    for package in PACKAGES:
        gather(package, folder / package)
    texts = [file.read_text(encoding="utf-8") for file in folder.rglob("*.rst.txt")]
    blocks = (block for text in texts for block in read_prose(text, format_named("rst")).blocks)
    print(f"{len(texts)} files, {sum(len(block.text.split()) for block in blocks):,} words")


if __name__ == "__main__":
    main()
