"""The calibration stage: fits the decision, and sets its bars by false alarms on clean text."""

import json
import random
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path

import numpy as np

from osimlint.detect import decision
from osimlint.detect.decision import Decision, Scorer
from osimlint.detect.evidence import COLLOCATIONS, DOCUMENT, LOOK, ROOTS, SHAPE, TAGGER, TOPIC
from osimlint.detect.verdicts import verdicts
from osimlint.errors import OsimlintError
from osimlint.lab.labelled import Error, Item, LabelledSet, lone_paragraphs
from osimlint.lab.train.cases import Cases, gather_cases, look_again, read_items
from osimlint.lab.train.error_model import ErrorModel
from osimlint.lab.train.fitting import DECAY, adjust_scorer, fit_scorer, mean_scorer
from osimlint.lab.train.languages import Course
from osimlint.model.model import Model
from osimlint.prose.words import find_words

# False alarms per 10,000 clean words.
_RATES = {"high": 10.0, "low": 0.5}
_LONE_ALLOWANCE = 1.5  # A lone paragraph has no document to vouch for its words.
HELD_OUT_WORDS = 800_000
_INJECTED_RATE = 0.03
_INJECTED_WORDS = 200_000
_SCREEN_INPUTS = SHAPE + TAGGER + ROOTS + COLLOCATIONS
_JUDGE_INPUTS = _SCREEN_INPUTS + LOOK + DOCUMENT + TOPIC


class Calibration:
    """Reads the held-out text, with and without injected errors, and the labelled set if any."""

    def __init__(
        self,
        model: Model,
        course: Course,
        held_out: Sequence[Item],
        labelled: LabelledSet | None,
        seed: int,
        threads: int,
    ) -> None:
        self._model = model
        self._seed = seed
        self._rates = _RATES | {"default": course.default_rate}
        errors = ErrorModel(model.lexicon, course.slip_power)
        share = _INJECTED_WORDS / max(sum(item.words for item in held_out), 1)
        injected = inject_errors(errors, held_out[: int(len(held_out) * share)], seed)
        self._made = held_out, list(injected)
        self._real = labelled and (labelled.clean, labelled.errors)
        items = (item for items in (*self._made, *(self._real or ())) for item in items)
        self._readings = read_items(model, items, threads)
        self._screen, clean = self._adjusted(self._fit(_SCREEN_INPUTS, DECAY))
        self._screen_bar = bar_for(self._screen, clean, model.effort.looks_rate)
        self._readings = look_again(model, self._readings, self._screen, self._screen_bar, threads)
        self.unadjusted_judge = self._fit(
            _JUDGE_INPUTS, course.judge_decay or DECAY, course.judge_fits
        )

    def decision(self) -> Decision:
        judge, _ = self._adjusted(self.unadjusted_judge)
        bars = self.bars(judge, (self._real or self._made)[0])
        return Decision(self._screen, judge, bars | {"screen": self._screen_bar})

    def bars(self, judge: Scorer, clean: Sequence[Item]) -> dict[str, float]:
        whole, lone = self.cases(clean), self.cases(lone_paragraphs(clean))
        bars = {
            name: max(bar_for(judge, whole, rate), bar_for(judge, lone, rate * _LONE_ALLOWANCE))
            for name, rate in self._rates.items()
        }
        # Wrong fixes must be too rare to count here, so their bar continues the series.
        return bars | {"fix": 2 * bars["low"] - bars["high"]}

    def cases(self, items: Sequence[Item]) -> Cases:
        return gather_cases(self._model, items, self._readings)

    def _fit(self, inputs: Sequence[str], decay: float, fits: int = 1) -> Scorer:
        clean, wrong = map(self.cases, self._made)
        if not (len(clean.evidence) and wrong.right.any()):
            raise OsimlintError(
                "too little text to calibrate on: one document in 40 is held out for it, "
                "so give a larger corpus, with blank lines between its documents"
            )
        seeds = range(self._seed, self._seed + fits)
        return mean_scorer([fit_scorer(inputs, clean, wrong, seed, decay) for seed in seeds])

    def _adjusted(self, scorer: Scorer) -> tuple[Scorer, Cases]:
        """The scorer to use, and the clean text that sets its bars."""
        if not self._real:
            return scorer, self.cases(self._made[0])
        clean, wrong = map(self.cases, self._real)
        if not (len(clean.evidence) and wrong.right.any()):
            raise OsimlintError("the labelled set has too few errors or too little clean text")
        return adjust_scorer(scorer, clean, wrong), clean


def inject_errors(error_model: ErrorModel, items: Sequence[Item], seed: int) -> Iterator[Item]:
    rng = random.Random(seed)
    for item in items:
        changed = [
            error_model.corrupt(text, find_words(text), _INJECTED_RATE, rng) for text in item.blocks
        ]
        errors = tuple(
            Error(block, swap.start, swap.meant, "injected")
            for block, (_, swaps) in enumerate(changed)
            for swap in swaps
        )
        if errors:
            yield Item(item.source, tuple(text for text, _ in changed), errors)


def bar_for(scorer: Scorer, clean: Cases, rate: float) -> float:
    """The bar that `rate` of every 10,000 clean words clear."""
    found = verdicts(clean.evidence, scorer.odds(clean.evidence), -np.inf, np.inf)
    strengths = sorted((verdict.strength for verdict in found), reverse=True)
    if not strengths:
        return -np.inf
    return float(np.interp(rate * clean.words / 10_000 - 0.5, range(len(strengths)), strengths))


def save_decision(fitted: Decision, out: Path) -> None:
    text = json.dumps(asdict(fitted), default=lambda array: array.round(5).tolist())
    (out / decision.FILE).write_text(text + "\n", encoding="utf-8")
