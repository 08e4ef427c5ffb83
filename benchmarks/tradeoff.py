"""Shows what each way of saving time costs in errors fixed.

    python benchmarks/tradeoff.py LABELLED_FOLDER [--language CODE] [--model FOLDER] [--only ROW...]

Each row sets the ranker's threshold anew on the clean text, so all have as many false alarms. No
scorer is fitted again. The time is that of scoring the clean text's passages, without start-up.
"""

import argparse
import time
from functools import cache
from pathlib import Path
from unittest.mock import patch

from stages import fixed, shares_table, with_readings

from osimlint.detect.detector import Detector
from osimlint.lab.labelled import read_labelled
from osimlint.lab.train.calibration import cases
from osimlint.lab.train.calibration.stages import Part, careful_text, ranker_thresholds
from osimlint.lab.train.recipe import language_recipe
from osimlint.model import causal
from osimlint.model.packs import pack_folder

WORDS = 50_000
# What is added to the thresholds of the early exit and the first stage, and the tokens of context.
ROWS = {
    "as-built": (0, 0, None),
    "first-stage+0.5": (0, 0.5, None),
    "first-stage+1": (0, 1, None),
    "first-stage+2": (0, 2, None),
    "early-exit+0.5": (0.5, 0, None),
    "early-exit+1": (1, 0, None),
    "context-20-5": (0, 0, (20, 5)),
    "context-14-4": (0, 0, (14, 4)),
}


class TimedLanguageModel:
    """Answers each question once, but counts its time whenever it is asked."""

    def __init__(self, language_model):
        self.language_model, self.context = language_model, None
        self.answers, self.seconds = {}, []

    def log_likelihoods(self, before, alternatives, after):
        if (key := (self.context, before, after, *alternatives)) not in self.answers:
            began = time.thread_time()
            answer = self.language_model.log_likelihoods(before, alternatives, after)
            self.answers[key] = answer, time.thread_time() - began
        self.seconds.append(self.answers[key][1])
        return self.answers[key][0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labelled", type=Path)
    parser.add_argument("--language", default="en")
    parser.add_argument("--model", type=Path)
    parser.add_argument("--only", nargs="+", choices=ROWS, default=list(ROWS))
    args = parser.parse_args()
    detector = Detector(args.model or pack_folder(args.language))
    model, scorers, labelled = detector.model, detector.scorers, read_labelled(args.labelled)
    model.language_model = timed = TimedLanguageModel(model.language_model)
    clean = Part(model, careful_text(model.lexicon, labelled.clean), [])
    words, limits = sum(item.words for item in clean.clean), scorers.thresholds

    @cache
    def with_edits(raised):
        work = cases.with_edits, scorers.early_exit, limits["early_exit"] + raised
        began = time.process_time()
        read = with_readings(clean, *work)
        seconds = time.process_time() - began
        return read, with_readings(Part(model, [], labelled.errors), *work), seconds

    def with_likelihoods(part, raised):
        first_stage = scorers.first_stage, limits["first_stage"] + raised
        return with_readings(part, cases.with_likelihoods, part.scored, *first_stage)

    rows = {}
    for name in args.only:
        early_exit, first_stage, timed.context = ROWS[name]
        right, wrong, seconds = with_edits(early_exit)
        before, after = timed.context or (causal._BEFORE, causal._AFTER)
        with patch.multiple(causal, _BEFORE=before, _AFTER=after):
            timed.seconds = []
            right = with_likelihoods(right, first_stage)
            seconds += sum(timed.seconds)
            wrong = with_likelihoods(wrong, first_stage)
        recipe = language_recipe(args.language)
        threshold = ranker_thresholds(recipe, scorers.ranker, right)["default"]
        shares = fixed(wrong, scorers.ranker, threshold)
        rows[name] = shares | {f"CPU seconds for {WORDS:,} words": seconds * WORDS / words / 100}
        print(shares_table(rows), end="\n\n", flush=True)


if __name__ == "__main__":
    main()
