"""The calibration stage: fits the decision, and sets its bars by false alarms on clean text."""

import json
import random
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path

import numpy as np

from osimlint.detect import decision
from osimlint.detect.decision import Decision, Scorer
from osimlint.detect.evidence import DOCUMENT, LOOK, ROOTS, SHAPE, TAGGER, TOPIC
from osimlint.detect.model import Model
from osimlint.detect.verdicts import verdicts
from osimlint.errors import OsimlintError
from osimlint.lab.labelled import Error, Item, LabelledSet
from osimlint.lab.train.cases import Cases, find_suspects, gather_cases, look_again
from osimlint.lab.train.error_model import ErrorModel
from osimlint.lab.train.fitting import adjust_scorer, fit_scorer
from osimlint.prose.words import find_words

# Per 10,000 clean words. The screen's rate sets the cost of the masked looks.
RATES = {"screen": 30.0, "high": 10.0, "default": 1.8, "low": 0.5, "fix": 0.1}
_INJECTED_RATE = 0.02
_INJECTED_SHARE = 0.4


def calibrate(
    model: Model, held_out: Sequence[Item], labelled: LabelledSet | None, seed: int, threads: int
) -> Decision:
    injected = list(inject_errors(model, held_out[: int(len(held_out) * _INJECTED_SHARE)], seed))
    sets = [held_out, injected, *([labelled.clean, labelled.errors] if labelled else [])]
    readings = find_suspects(model, (item for items in sets for item in items), threads)

    def fit(inputs: Sequence[str]) -> tuple[Scorer, Cases]:
        clean, wrong, *real = (gather_cases(model, items, readings) for items in sets)
        if not (len(clean.evidence) and wrong.right.any()):
            raise OsimlintError(
                "too little text to calibrate on: one document in 40 is held out for it, "
                "so give a larger corpus, with blank lines between its documents"
            )
        scorer = fit_scorer(inputs, clean, wrong, seed)
        return (adjust_scorer(scorer, real[0], real[1]), real[0]) if real else (scorer, clean)

    screen, clean = fit(SHAPE + TAGGER + ROOTS)
    screen_bar = bar_for(screen, clean, RATES["screen"])
    readings = look_again(model, readings, screen, screen_bar, threads)
    judge, clean = fit(SHAPE + TAGGER + ROOTS + LOOK + DOCUMENT + TOPIC)
    bars = {name: bar_for(judge, clean, rate) for name, rate in RATES.items()}
    return Decision(screen, judge, bars | {"screen": screen_bar})


def inject_errors(model: Model, items: Sequence[Item], seed: int) -> Iterator[Item]:
    error_model, rng = ErrorModel(model.lexicon), random.Random(seed)
    for item in items:
        changed = [
            error_model.corrupt(text, find_words(text), _INJECTED_RATE, rng) for text in item.blocks
        ]
        errors = tuple(
            Error(block, swap.start, model.lexicon.words[swap.meant], "injected")
            for block, (_, swaps) in enumerate(changed)
            for swap in swaps
        )
        if errors:
            yield Item(item.source, tuple(text for text, _ in changed), errors)


def bar_for(scorer: Scorer, clean: Cases, rate: float) -> float:
    """The bar that `rate` of every 10,000 clean words clear."""
    found = verdicts(clean.evidence, scorer.odds(clean.evidence), -np.inf, np.inf)
    strengths = sorted((verdict.strength for verdict in found), reverse=True)
    return float(np.interp(rate * clean.words / 10_000 - 0.5, range(len(strengths)), strengths))


def save_decision(fitted: Decision, out: Path) -> None:
    text = json.dumps(asdict(fitted), default=lambda array: array.round(5).tolist())
    (out / decision.FILE).write_text(text + "\n", encoding="utf-8")
