"""Refits the shipped model's decision, to show what its figures owe to what.

    python benchmarks/decision.py LABELLED_FOLDER CORPUS... [--without-roots]

By default, each source of the labelled set is scored by a judge that was adjusted, and whose bar
was set, on the other sources alone. With --without-roots, the root space is blanked and the whole
decision is fitted again. The corpus is the one that the model was trained on.
"""

import argparse
import shutil
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from osimlint.cli.evaluate_detector import figures_table
from osimlint.cli.table import table
from osimlint.detect.decision import Scorer
from osimlint.detect.reader import usable_cores
from osimlint.detect.verdicts import Verdict, verdicts
from osimlint.lab.corpus import find_shards
from osimlint.lab.evaluate.detector import score_model
from osimlint.lab.labelled import Item, LabelledSet, read_labelled
from osimlint.lab.train.calibration import (
    HELD_OUT_WORDS,
    Calibration,
    save_decision,
)
from osimlint.lab.train.cases import Cases
from osimlint.lab.train.fitting import adjust_scorer
from osimlint.lab.train.languages import course_for
from osimlint.lab.train.sampling import sample_held_out
from osimlint.model.manifest import default_model_folder
from osimlint.model.model import Model
from osimlint.model.space import SpaceArrays, array_files


def leave_one_source_out(calibration: Calibration, labelled: LabelledSet) -> str:
    def fit_without(source: str) -> tuple[Scorer, float]:
        clean, wrong = (
            [item for item in items if item.source != source]
            for items in (labelled.clean, labelled.errors)
        )
        cases = map(calibration.cases, (clean, wrong))
        judge = adjust_scorer(calibration.unadjusted_judge, *cases)
        return judge, calibration.bars(judge, clean)["default"]

    def alarms(item: Item) -> tuple[Cases, list[Verdict]]:
        judge, bar = fits[item.source]
        cases = calibration.cases([item])
        if not len(cases.evidence):
            return cases, []
        return cases, list(verdicts(cases.evidence, judge.odds(cases.evidence), bar, np.inf))

    sources = {item.source for item in (*labelled.errors, *labelled.clean)}
    fits = {source: fit_without(source) for source in sources}
    errors, fixed, words, raised = Counter(), Counter(), Counter(), Counter()
    for item in labelled.errors:
        cases, found = alarms(item)
        for group in ("all", f"{item.errors[0].kind} errors", f"in {item.source}"):
            errors[group] += 1
            fixed[group] += any(cases.right[verdict.records[0]] for verdict in found)
    for item in labelled.clean:
        for group in ("all", item.source):
            words[group] += item.words
            raised[group] += len(alarms(item)[1])
    return table(
        [(f"fixed: {group}", f"{fixed[group] / errors[group]:.1%}") for group in sorted(errors)]
        + [
            (f"false alarms: {group}", f"{1e4 * raised[group] / words[group]:.2f}")
            for group in words
        ]
    )


def blank_roots(folder: Path) -> None:
    files = SpaceArrays(*array_files(folder))
    for file in (files.vectors, files.root_offsets):
        np.save(file, np.zeros_like(np.load(file)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labelled", type=Path)
    parser.add_argument("corpus", nargs="+", type=Path)
    parser.add_argument("--without-roots", action="store_true")
    parser.add_argument("--language", default="en")
    args = parser.parse_args()
    course = course_for(args.language)
    labelled = read_labelled(args.labelled)
    held_out = sample_held_out(find_shards(args.corpus), HELD_OUT_WORDS, seed=0)
    with TemporaryDirectory() as scratch:
        folder = shutil.copytree(default_model_folder(args.language), Path(scratch, "model"))
        if args.without_roots:
            blank_roots(folder)
        calibration = Calibration(
            Model(folder, args.language), course, held_out, labelled, 0, usable_cores()
        )
        if args.without_roots:
            save_decision(calibration.decision(), folder)
            print(figures_table(score_model(folder, labelled, None)[0]))
        else:
            print(leave_one_source_out(calibration, labelled))


if __name__ == "__main__":
    main()
