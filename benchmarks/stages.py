"""Shows where the shipped model loses a labelled set's errors, and what its threshold owes the set.

    python benchmarks/stages.py LABELLED_FOLDER [--language CODE]

The first table has the share of errors whose right edit survives each stage. In the second, each
source of clean text is scored at a threshold that was set on the other sources alone. The last
hides the root space from the ranker. That is not fitted again, so it shows the most that the space
is worth there; ablation.py does fit it again.
"""

import argparse
from collections import Counter
from dataclasses import replace
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import numpy as np

from osimlint.cli.table import table
from osimlint.cores import usable_cores
from osimlint.detect.detector import Detector
from osimlint.detect.evidence import ROOTS, TOPIC, with_fields
from osimlint.detect.selection import select
from osimlint.lab.labelled import read_labelled
from osimlint.lab.train.calibration import cases
from osimlint.lab.train.calibration.stages import Part, best_odds, careful_text, ranker_thresholds
from osimlint.lab.train.recipe import language_recipe
from osimlint.model.packs import pack_folder


def shares(part, survivors):
    """By kind of error, given the numbers of the documents that count."""
    kinds = [item.errors[0].kind for item in part.wrong]
    kept = Counter(kinds[at] for at in set(survivors))
    by_kind = {kind: kept[kind] / count for kind, count in sorted(Counter(kinds).items())}
    return by_kind | {"all": kept.total() / len(kinds)}


def present(part):
    found = cases.gather_cases(part.model, part.wrong, part.scored, whole=False)
    return shares(part, found.owners[found.right])


def fixed(part, ranker, threshold):
    found = cases.gather_cases(part.model, part.wrong, part.scored, whole=True)
    ranked = select(found.evidence, ranker.odds(found.evidence), threshold, np.inf)
    best = [selected.records[0] for selected in ranked]
    return shares(part, found.owners[best][found.right[best]])


def false_alarms(part, ranker, items, threshold):
    return int((best_odds(ranker, part, items) > threshold).sum())


def without_roots(part, ranker):
    """Every edit gets the mean of each of the root space's features."""
    clean = cases.gather_cases(part.model, part.clean, part.scored, whole=True).evidence
    means = {name: clean[name].mean() for name in ROOTS + TOPIC}
    return SimpleNamespace(odds=lambda evidence: ranker.odds(with_fields(evidence, means)))


def shares_table(rows):
    kinds = next(iter(rows.values()))
    cells = [(name, *(f"{100 * x:.1f}" for x in row.values())) for name, row in rows.items()]
    return table([("", *kinds), *cells])


def with_readings(part, work, *arguments):
    work = partial(work, part.model, *arguments)
    scored = cases.in_parallel(work, part.model, part.passages(), usable_cores(), "reading")
    return replace(part, scored=scored)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labelled", type=Path)
    parser.add_argument("--language", default="en")
    args = parser.parse_args()
    detector = Detector(pack_folder(args.language))
    model, scorers = detector.model, detector.scorers
    labelled, ranker, limits = read_labelled(args.labelled), scorers.ranker, scorers.thresholds
    part, exit_ = Part(model, labelled.clean, labelled.errors), scorers.early_exit
    every = with_readings(replace(part, clean=[]), cases.with_edits, exit_, -np.inf)
    early = with_readings(part, cases.with_edits, exit_, limits["early_exit"])
    first_stage = early.scored, scorers.first_stage, limits["first_stage"]
    part = with_readings(part, cases.with_likelihoods, *first_stage)
    rows = {
        "a candidate": present(every),
        "past the early exit": present(early),
        "past the first stage": present(part),
        "ranked first": fixed(part, ranker, -np.inf),
        "reported": fixed(part, ranker, limits["default"]),
    }
    print(shares_table(rows))

    rows, raised, words = {}, Counter(), Counter()
    careful = careful_text(model.lexicon, part.clean)
    for source in sorted({item.source for item in part.clean}):
        own = [item for item in part.clean if item.source == source]
        others = replace(part, clean=[item for item in careful if item.source != source])
        threshold = ranker_thresholds(language_recipe(args.language), ranker, others)["default"]
        rows[f"without {source}"] = fixed(part, ranker, threshold)
        for name in (source, "all"):
            raised[name] += false_alarms(part, ranker, own, threshold)
            words[name] += sum(item.words for item in own)
    mean = {kind: np.mean([row[kind] for row in rows.values()]) for kind in present(part)}
    print(shares_table(rows | {"mean": mean}))
    print(table([(f"false alarms: {x}", f"{1e4 * raised[x] / words[x]:.2f}") for x in words]))

    blind = without_roots(part, ranker)
    threshold = ranker_thresholds(
        language_recipe(args.language), blind, replace(part, clean=careful)
    )["default"]
    print(shares_table({"without the root space": fixed(part, blind, threshold)}))


if __name__ == "__main__":
    main()
