"""Times `osimlint dataset`, and compares what it writes with the published OSimUnr files.

    python benchmarks/dataset.py PUBLISHED_FOLDER MORPHOLEX_FILE IC_FILE [--out FOLDER]
    python benchmarks/dataset.py PUBLISHED_FOLDER MORPHOLEX_FILE --language tr --wordnet KENET_FILE

docs/research/dataset.md says where these are found. The published files may be compressed with xz.
"""

import argparse
import resource
import subprocess
import time
from collections import Counter
from collections.abc import Set
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from scipy.stats import spearmanr

from osimlint.lab.dataset.files import read_pairs
from osimlint.lab.dataset.filter_lists import read_scoring
from osimlint.lab.dataset.options import MEASURES, PATH_MEASURES
from osimlint.lab.dataset.relatedness import Relatedness
from osimlint.lab.dataset.wordnets import load_wordnet
from osimlint.languages.data_files import read_lines
from osimlint.languages.morphology import WORDNET
from osimlint.languages.profile import lower_case
from osimlint.lexicon.similarity import LOW

SETS = [f"{q}-{measure}" for measure in ("editsim", "over_ft23") for q in ("Q4", "Q3")]


def generate(title: str, *arguments: object) -> None:
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    subprocess.run(["osimlint", "dataset", *map(str, arguments)], check=True)
    after, seconds = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter() - start
    cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    print(f"\n{title}: {seconds:.0f} s, {cpu:.0f} s of CPU, {after.ru_maxrss / 1e6:.2f} GB\n")


@dataclass(frozen=True)
class Folder:
    path: Path
    language: str

    def file(self, stem: str, suffix: str = ".csv") -> Path:
        plain = self.path / f"{stem}-{self.language.upper()}{suffix}"
        return plain if plain.exists() else plain.with_name(f"{plain.name}.xz")

    def words(self, stem: str) -> set[str]:
        """The published list of Turkish lemmas still has its phrases and capitals."""
        lines = read_lines(self.file(stem, ".txt"))
        return {lower_case(line, self.language) for line in lines if " " not in line}

    def pairs(self, stem: str) -> set[tuple[str, str]]:
        return set(read_pairs(self.file(stem)))


def overlap(name: str, ours: Set[object], theirs: Set[object]) -> None:
    print(
        f"{name}: ours {len(ours):,}, published {len(theirs):,}, both {len(ours & theirs):,}, "
        f"Jaccard {len(ours & theirs) / len(ours | theirs):.3f}"
    )


def explain(published: Folder, out: Folder) -> None:
    """Say what each side did with the Q4 editsim pairs that only the other one kept."""
    binary = read_pairs(published.file(f"S3-OSimBinary{SETS[0]}"))
    labels = dict(zip(binary, binary.columns["isrelated"], strict=True))
    names = {None: "blacklisted", 0: "kept", 1: "related"}
    paired = published.pairs(f"S2-OrthographicallySimilars{SETS[0]}")
    kept = Counter(
        names[labels.get(pair)] if pair in paired else "not in their pool"
        for pair in out.pairs(f"S3-OSimUnr{SETS[0]}")
    )
    print("What the authors did with the pairs that we keep:", dict(kept))
    rows = (line.split("\t") for line in read_lines(out.file(f"S4-Dropped{SETS[0]}"))[1:])
    dropped = Counter(row[4] for row in rows if labels.get((row[0], row[1])) == 0)
    print("Our filters that drop pairs that they keep:", dict(dropped))


def score_measures(published: Folder, wordnet: Path, information_content: Path | None) -> None:
    relatedness = Relatedness(load_wordnet(wordnet, published.language), information_content)
    pairs = read_pairs(published.file("WordSims-REL"))
    for measure in MEASURES if information_content else PATH_MEASURES:
        scores = relatedness.scores(pairs, measure)
        ours, gold = scores[~np.isnan(scores)], pairs.columns["gold"][~np.isnan(scores)]
        accuracy, rho = np.mean((ours < LOW) == (gold < LOW)), spearmanr(ours, gold).statistic
        print(f"{measure}: accuracy {accuracy:.2f}, rho {rho:.2f} on {len(ours):,} pairs")
    pairs = read_pairs(published.file(f"S3-OSimUnr{SETS[1]}"))
    measure = read_scoring(published.language, None).measure
    # The published Turkish scores have single precision.
    errors = np.abs(relatedness.scores(pairs, measure) - pairs.columns[f"wn_{measure}"])
    same = np.sum(errors < 1e-7)
    print(f"{measure} equals the published score on {same:,} of {len(pairs):,} pairs")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("published", type=Path)
    parser.add_argument("morpholex", type=Path)
    parser.add_argument("information_content", type=Path, nargs="?")
    parser.add_argument("--language", default="en")
    parser.add_argument("--wordnet", type=Path, default=WORDNET)
    parser.add_argument("--out", type=Path, help="keep the files here")
    args = parser.parse_args()
    published = Folder(args.published, args.language)
    common = ("--language", args.language, "--wordnet", args.wordnet)
    with TemporaryDirectory() as scratch:
        pool = ("--pool", published.file("S1-FinalWordPool", ".txt"))
        generate("Pairing", *common, *pool, "--until", "pairs", "--out", Path(scratch, "pairs"))
        out = Folder(args.out or Path(scratch, "all"), args.language)
        options = ("--morpholex", args.morpholex, "--reasons", "--out", out.path)
        generate("All four stages", *common, *options)
        for stem in ("S1-SingleWordPool", "S1-FinalWordPool"):
            overlap(stem, out.words(stem), published.words(stem))
        for name in SETS:
            overlap(name, out.pairs(f"S3-OSimUnr{name}"), published.pairs(f"S3-OSimUnr{name}"))
        explain(published, out)
    score_measures(published, args.wordnet, args.information_content)


if __name__ == "__main__":
    main()
