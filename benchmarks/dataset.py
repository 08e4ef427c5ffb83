"""Times `osimlint dataset`, and compares what it writes with the published OSimUnr files.

    python benchmarks/dataset.py PUBLISHED_FOLDER MORPHOLEX_FILE IC_FILE [--out FOLDER]

docs/dataset.md says where these are found. The published files may be compressed with xz.
"""

import argparse
import resource
import subprocess
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from scipy.stats import spearmanr

from osimlint.lab.dataset.files import read_pairs, read_words
from osimlint.lab.dataset.options import MEASURES
from osimlint.lab.dataset.relatedness import Relatedness
from osimlint.lab.wordnet import open_wordnet
from osimlint.lexicon.morphology import WORDNET
from osimlint.lexicon.similarity import LOW

SETS = [f"{q}-{measure}-EN.csv" for measure in ("editsim", "over_ft23") for q in ("Q4", "Q3")]


def generate(title: str, *arguments: object) -> None:
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    subprocess.run(["osimlint", "dataset", *map(str, arguments)], check=True)
    after, seconds = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter() - start
    cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    print(f"\n{title}: {seconds:.0f} s, {cpu:.0f} s of CPU, {after.ru_maxrss / 1e6:.2f} GB\n")


def published(folder: Path, name: str) -> Path:
    return folder / name if (folder / name).exists() else folder / f"{name}.xz"


def compare(folder: Path, out: Path) -> None:
    for name in ("S1-SingleWordPool-EN.txt", "S1-FinalWordPool-EN.txt"):
        same = set(read_words(out / name)) == set(read_words(published(folder, name)))
        print(f"{name}: {'the same words' if same else 'DIFFERENT words'}")
    for name in SETS:
        ours = set(read_pairs(out / f"S3-OSimUnr{name}"))
        theirs = set(read_pairs(published(folder, f"S3-OSimUnr{name}")))
        print(
            f"{name}: ours {len(ours):,}, published {len(theirs):,}, both {len(ours & theirs):,}, "
            f"Jaccard {len(ours & theirs) / len(ours | theirs):.3f}"
        )
    explain(folder, out)


def explain(folder: Path, out: Path) -> None:
    """Say what each side did with the Q4 editsim pairs that only the other one kept."""
    binary = read_pairs(published(folder, f"S3-OSimBinary{SETS[0]}"))
    labels = dict(zip(binary, binary.columns["isrelated"], strict=True))
    names = {None: "blacklisted", 0: "kept", 1: "related"}
    kept = Counter(names[labels.get(pair)] for pair in read_pairs(out / f"S3-OSimUnr{SETS[0]}"))
    print("What the authors did with the pairs that we keep:", dict(kept))
    lines = (out / f"S4-Dropped{SETS[0]}").read_text(encoding="utf-8").splitlines()
    rows = (line.split("\t") for line in lines[1:])
    dropped = Counter(row[4] for row in rows if labels.get((row[0], row[1])) == 0)
    print("Our filters that drop pairs that they keep:", dict(dropped))


def score_measures(folder: Path, information_content: Path) -> None:
    relatedness = Relatedness(open_wordnet(WORDNET), information_content)
    pairs = read_pairs(published(folder, "WordSims-REL-EN.csv"))
    for measure in MEASURES:
        scores = relatedness.scores(pairs, measure)
        ours, gold = scores[~np.isnan(scores)], pairs.columns["gold"][~np.isnan(scores)]
        accuracy = np.mean((ours < LOW) == (gold < LOW))
        print(f"{measure}: accuracy {accuracy:.2f}, rho {spearmanr(ours, gold).statistic:.2f}")
    pairs = read_pairs(published(folder, f"S3-OSimUnr{SETS[1]}"))
    same = np.sum(relatedness.scores(pairs, "lch") == pairs.columns["wn_lch"])
    print(f"lch equals the published score on {same:,} of {len(pairs):,} pairs")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("published", type=Path)
    parser.add_argument("morpholex", type=Path)
    parser.add_argument("information_content", type=Path)
    parser.add_argument("--out", type=Path, help="keep the files here")
    args = parser.parse_args()
    with TemporaryDirectory() as scratch:
        pool = published(args.published, "S1-FinalWordPool-EN.txt")
        generate("Pairing", "--pool", pool, "--until", "pairs", "--out", Path(scratch, "pairs"))
        out = args.out or Path(scratch, "all")
        generate("All four stages", "--morpholex", args.morpholex, "--reasons", "--out", out)
        compare(args.published, out)
    score_measures(args.published, args.information_content)


if __name__ == "__main__":
    main()
