"""Measures what `osimlint train adapt` does for unseen documents of one field.

    python benchmarks/adapt.py FOLDER

Two thirds of the folder's files, chosen by a hash of their names, adapt the model. The others are
checked as they are, for false alarms, and with errors injected, for errors fixed.
"""

import argparse
import random
import subprocess
import time
import zlib
from pathlib import Path
from tempfile import TemporaryDirectory

from osimlint.lab.evaluate.detector.command import figures_table
from osimlint.lab.evaluate.detector.figures import score_model
from osimlint.lab.labelled import Item, LabelledSet
from osimlint.lab.train.errors.kinds import ErrorKinds
from osimlint.model.model import Model
from osimlint.model.packs import pack_folder
from osimlint.project.sources import load_source
from osimlint.prose.formats import format_for_path, read_prose


def read_item(file: Path) -> Item:
    prose = read_prose(load_source(file).text, format_for_path(file.name), file)
    return Item("field", tuple(block.text for block in prose.blocks))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    files = sorted(file for file in parser.parse_args().folder.rglob("*.*") if file.is_file())
    unseen = [file for file in files if zlib.crc32(file.name.encode()) % 3 == 0]
    clean = [read_item(file) for file in unseen]
    base = pack_folder()
    kinds = ErrorKinds(Model(base, "en", base), random.Random(0))
    labelled = LabelledSet(list(kinds.inject(clean, "word", 400)), [], clean)
    errors = sum(len(item.errors) for item in labelled.errors)
    print(f"Unseen: {sum(item.words for item in clean):,} words, and {errors:,} injected errors")
    with TemporaryDirectory() as scratch:
        adapted, began = Path(scratch, "adaptation.json"), time.perf_counter()
        seen = sorted({*files} - {*unseen})
        subprocess.run(["osimlint", "train", "adapt", *seen, "--out", adapted], check=True)
        print(f"Adapting took {time.perf_counter() - began:.0f} s")
        models = {"shipped": base, "adapted": adapted}
        scores = {name: score_model(each, labelled, None)[0] for name, each in models.items()}
    print(figures_table({name: figures["default"] for name, figures in scores.items()}))


if __name__ == "__main__":
    main()
