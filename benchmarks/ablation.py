"""Fits the English ranker again without each group of features, to show what the group is worth.

    python benchmarks/ablation.py LABELLED_FOLDER CORRECTIONS CORPUS... --likelihoods FILE

The corrections and the corpus are those of the model's recipe. FILE keeps the language model's
answers; the one in a training run's work folder saves most of the time.
"""

import argparse
from pathlib import Path

from stages import fixed, shares_table

from osimlint.cores import usable_cores
from osimlint.detect import evidence
from osimlint.lab.corpus import find_shards
from osimlint.lab.labelled import read_corrections, read_labelled
from osimlint.lab.train.calibration.likelihoods import RememberedLikelihoods
from osimlint.lab.train.calibration.stages import HELD_OUT_WORDS, Calibration, ranker_thresholds
from osimlint.lab.train.recipe import language_recipe
from osimlint.lab.train.sampling import sample_held_out
from osimlint.lab.train.tagger.export import learned_sources
from osimlint.model.model import Model
from osimlint.model.packs import pack_folder

GROUPS = {
    "nothing": (),
    "language model": evidence.LANGUAGE_MODEL,
    "error model": evidence.ERROR_MODEL,
    "tagger": evidence.TAGGER,
    "roots": evidence.ROOTS + evidence.TOPIC,
    "collocations": evidence.COLLOCATIONS,
    "document": evidence.DOCUMENT,
}


def ablate(calibration, part):
    rows = {}
    for name, group in GROUPS.items():
        ranker = calibration.fit_ranker([each for each in evidence.FEATURES if each not in group])
        threshold = ranker_thresholds(language_recipe("en"), ranker, part)["default"]
        rows[f"without {name}"] = fixed(part, ranker, threshold)
    return shares_table(rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labelled", type=Path)
    parser.add_argument("corrections", type=Path)
    parser.add_argument("corpus", nargs="+", type=Path)
    parser.add_argument("--likelihoods", type=Path, required=True)
    args = parser.parse_args()
    model = Model(pack_folder(), "en", pack_folder())
    labelled, corrections = read_labelled(args.labelled), read_corrections(args.corrections)
    held_out = sample_held_out(find_shards(args.corpus), HELD_OUT_WORDS, seed=0)
    with RememberedLikelihoods(model.language_model, args.likelihoods) as model.language_model:
        calibration = Calibration(
            model,
            language_recipe("en"),
            held_out,
            corrections,
            learned_sources(pack_folder()),
            0,
            usable_cores(),
        )
        print(ablate(calibration, calibration.read([*labelled.clean, *labelled.errors])))


if __name__ == "__main__":
    main()
