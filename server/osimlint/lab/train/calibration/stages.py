"""The calibration stage: fits the three scorers in turn, and sets their thresholds."""

import copy
import random
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain, filterfalse

import numpy as np
from numpy.typing import NDArray

from osimlint.detect import early_exit
from osimlint.detect.evidence import FEATURES, FIRST_STAGE_FEATURES, group_numbers
from osimlint.detect.scorers import Scorer, Scorers, columns
from osimlint.detect.selection import select
from osimlint.errors import OsimlintError
from osimlint.lab.labelled import Item, LabelledSet, lone_paragraphs
from osimlint.lab.train.calibration import cases
from osimlint.lab.train.calibration.cases import Scored, in_parallel, passages_of, target_of
from osimlint.lab.train.calibration.documents import in_documents
from osimlint.lab.train.calibration.fitting import Capacity, Examples, fit_scorer
from osimlint.lab.train.errors.kinds import ErrorKinds
from osimlint.lab.train.errors.learning import fold_of, learn_tables
from osimlint.lab.train.errors.writing import misspells_set_form, without_needless_diacritics
from osimlint.lab.train.excerpts import headings_and_sentences
from osimlint.lab.train.recipe import LanguageRecipe
from osimlint.lexicon.error_model import ErrorModel
from osimlint.lexicon.words import Lexicon
from osimlint.model.model import Model
from osimlint.prose.passages import Passage

HELD_OUT_WORDS = 1_000_000
_LONE_ALLOWANCE = 2.3  # A lone paragraph has no document to vouch for its words.
_ERROR_RATE = 1 / 300  # What a confidence presumes: a draft with one slip a page.
_FEWEST_SHARE = 0.25  # Of a language's injected errors, however little text there is.
_EARLY_EXIT_WORDS = 150_000
_FIRST_STAGE_GROUPS = 30_000  # Of clean text.
_EARLY_EXIT, _FIRST_STAGE = Capacity(16, 3), Capacity(24, 20)
_RANKER_UNITS, _RANKER_FITS = 16, 5


@dataclass
class Part:
    """Documents that one error model may score, since it has not learned from them."""

    model: Model
    clean: list[Item]
    wrong: list[Item]
    scored: Scored = field(default_factory=dict)
    weight: float = 1
    """Of each error."""

    def passages(self) -> list[Passage]:
        items = (*self.clean, *self.wrong)
        return list(dict.fromkeys(chain.from_iterable(map(passages_of, items))))


class Calibration:
    """Creating one takes the documents through every stage before the ranker.

    The corrections whose sources the tagger has `learned` from are left out: they look too easy.
    """

    def __init__(
        self,
        model: Model,
        recipe: LanguageRecipe,
        held_out: Sequence[Item],
        corrections: Sequence[Item],
        learned: Container[str],
        seed: int,
        threads: int,
    ) -> None:
        self._model, self._recipe, self._seed, self._threads = model, recipe, seed, threads
        rng = random.Random(seed)
        self.parts = [
            _injected(model, recipe, held_out, rng),
            *real_parts(model, corrections, learned, rng),
        ]
        if not self.parts[0].wrong:
            raise _too_little_text()
        self._thresholds: dict[str, float] = {}
        self._early_exit = self._fit_early_exit()
        for part in self.parts:
            part.scored = self._with_edits(part)
        self._first_stage = self._fit_first_stage()
        for part in self.parts:
            part.scored = self._with_likelihoods(part)

    def scorers(self, labelled: LabelledSet | None) -> Scorers:
        ranker = self.fit_ranker(FEATURES)
        items = careful_text(self._model.lexicon, labelled.clean if labelled else [])
        clean = self.read(items) if items else self.parts[0]
        thresholds = self._thresholds | ranker_thresholds(self._recipe, ranker, clean)
        return Scorers(self._early_exit, self._first_stage, ranker, thresholds)

    def read(self, items: Sequence[Item]) -> Part:
        """More documents, which nothing is fitted on."""
        part = Part(self._model, [x for x in items if not x.errors], [x for x in items if x.errors])
        part.scored = self._with_edits(part)
        part.scored = self._with_likelihoods(part)
        return part

    def fit_ranker(self, features: Sequence[str]) -> Scorer:
        examples = self._examples(features, whole=True)
        capacity = Capacity(_RANKER_UNITS, self._recipe.ranker_decay, _RANKER_FITS)
        return fit_scorer(features, examples, capacity, self._seed)

    def _with_edits(self, part: Part) -> Scored:
        work = partial(
            cases.with_edits, part.model, self._early_exit, self._thresholds["early_exit"]
        )
        return in_parallel(work, part.model, part.passages(), self._threads, "candidate edits")

    def _with_likelihoods(self, part: Part) -> Scored:
        first_stage = self._first_stage, self._thresholds["first_stage"]
        work = partial(cases.with_likelihoods, part.model, part.scored, *first_stage)
        return in_parallel(work, part.model, part.passages(), self._threads, "language model")

    def _fit_early_exit(self) -> Scorer:
        clean, wrong = [], []
        share = min(_EARLY_EXIT_WORDS / sum(_words(part.clean) for part in self.parts), 1)
        for part in self.parts:
            sample = part.clean[: round(share * len(part.clean))]
            passages = list(chain.from_iterable(map(passages_of, sample)))
            targets = [each for each in map(target_of, part.wrong) if each and _is_one_word(each)]
            wanted = list(dict.fromkeys([*passages, *(each.passage for each in targets)]))
            work = partial(cases.word_rows, part.model)
            rows = in_parallel(work, part.model, wanted, self._threads, "early exit")
            clean += [rows[passage][1] for passage in passages]
            wrong += [rows[at][1][rows[at][0] == error.start] for at, error in targets]
        values = np.concatenate([*clean, *wrong])
        is_error = np.arange(len(values)) >= sum(map(len, clean))
        numbers = np.arange(len(values))
        examples = Examples(values, numbers * 0, numbers, is_error, np.ones(len(values)), is_error)
        scorer = fit_scorer(early_exit.FEATURES, examples, _EARLY_EXIT, self._seed)
        scores = scorer.score(values[~is_error].astype(np.float64))
        self._thresholds["early_exit"] = _threshold(scores, len(scores), self._recipe.suspect_rate)
        return scorer

    def _fit_first_stage(self) -> Scorer:
        examples = self._examples(FIRST_STAGE_FEATURES, whole=False)
        scorer = fit_scorer(FIRST_STAGE_FEATURES, _subsampled(examples), _FIRST_STAGE, self._seed)
        odds = scorer.score(examples.values.astype(np.float64), examples.error_types)
        starts = np.flatnonzero(np.diff(examples.groups, prepend=-1))
        best = np.maximum.reduceat(odds, starts)[~examples.is_error]
        words = sum(_words(part.clean) for part in self.parts)
        self._thresholds["first_stage"] = _threshold(best, words, self._recipe.candidate_rate)
        return scorer

    def _examples(self, features: Sequence[str], *, whole: bool) -> Examples:
        clean, wrong = (
            [
                cases.gather_cases(part.model, getattr(part, side), part.scored, whole=whole)
                for part in self.parts
            ]
            for side in ("clean", "wrong")
        )
        sizes = [len(np.unique(group_numbers(each.evidence))) for each in (*clean, *wrong)]
        starts, gathered = np.cumsum([0, *sizes]), (*clean, *wrong)
        is_error = np.arange(starts[-1]) >= starts[len(clean)]
        if is_error.all() or not any(each.right.any() for each in wrong):
            raise _too_little_text()
        words = sum(_words(part.clean) for part in self.parts)
        error_weight = _ERROR_RATE * words / sum(x.weight * len(x.wrong) for x in self.parts)
        weights = [1] * len(clean) + [error_weight * part.weight for part in self.parts]
        return Examples(
            np.concatenate(
                [columns(each.evidence, features).astype(np.float32) for each in gathered]
            ),
            np.concatenate([each.evidence["error_type"] for each in gathered]),
            np.concatenate(
                [group_numbers(x.evidence) + at for x, at in zip(gathered, starts, strict=False)]
            ),
            np.concatenate([each.right for each in gathered]),
            np.repeat(weights, sizes),
            is_error,
        )


def ranker_thresholds(recipe: LanguageRecipe, ranker: Scorer, part: Part) -> dict[str, float]:
    """One for each sensitivity and one for automatic fixes, set on the part's clean text."""
    whole, lone = (
        partial(_threshold, best_odds(ranker, part, items), _words(items))
        for items in (part.clean, lone_paragraphs(part.clean))
    )
    rates = recipe.false_alarm_rates
    found = {name: max(whole(rate), lone(rate * _LONE_ALLOWANCE)) for name, rate in rates.items()}
    return found | {"fix": found["low"] + recipe.fix_margin}


def _injected(
    model: Model, recipe: LanguageRecipe, held_out: Sequence[Item], rng: random.Random
) -> Part:
    lexicon, kinds = model.lexicon, ErrorKinds(model, rng)
    clean = headings_and_sentences(careful_text(lexicon, held_out), lexicon, rng)
    if recipe.undiacritised_share:
        strip = partial(without_needless_diacritics, lexicon)
        clean = [
            replace(item, blocks=tuple(map(strip, item.blocks)))
            if rng.random() < recipe.undiacritised_share
            else item
            for item in clean
        ]
    share = max(_words(clean) / HELD_OUT_WORDS, _FEWEST_SHARE)
    wrong = (
        kinds.inject(clean, kind, round(share * count)) for kind, count in recipe.injected.items()
    )
    return Part(model, clean, list(chain.from_iterable(wrong)))


def careful_text(lexicon: Lexicon, items: Sequence[Item]) -> list[Item]:
    """Without the paragraphs that are known not to be clean."""
    is_careless = partial(misspells_set_form, lexicon)
    kept = (replace(item, blocks=tuple(filterfalse(is_careless, item.blocks))) for item in items)
    return [item for item in kept if item.blocks]


def real_parts(
    model: Model, corrections: Sequence[Item], learned: Container[str], rng: random.Random
) -> Iterable[Part]:
    """Each source is scored by an error model that has learned from the other folds alone."""
    unseen = [item for item in corrections if item.source not in learned]
    for fold in sorted(set(map(fold_of, unseen))):
        others = [item for item in corrections if fold_of(item) != fold]
        blind = copy.copy(model)
        tables = learn_tables(model.errors.tables, model.lexicon, others)
        blind.errors = ErrorModel(tables, model.lexicon)
        clean, wrong = in_documents([item for item in unseen if fold_of(item) == fold], rng)
        # They stand for the tagger's too, or injected errors would outweigh real ones.
        yield Part(blind, clean, wrong, weight=len(corrections) / len(unseen))


def _subsampled(examples: Examples) -> Examples:
    """A share of the clean groups stands for them all."""
    step = max(int((~examples.is_error).sum()) // _FIRST_STAGE_GROUPS, 1)
    kept = examples.is_error | (np.arange(len(examples.is_error)) % step == 0)
    rows = kept[examples.groups]
    return Examples(
        examples.values[rows],
        examples.error_types[rows],
        (np.cumsum(kept) - 1)[examples.groups[rows]],
        examples.right[rows],
        (examples.weights * np.where(examples.is_error, 1, step))[kept],
        examples.is_error[kept],
    )


def _is_one_word(target: cases.Target) -> bool:
    passage, error = target
    return " " not in passage.text[error.start : error.end] + error.right


def best_odds(ranker: Scorer, part: Part, items: Sequence[Item]) -> NDArray[np.float64]:
    """The log odds of every finding that the documents could have."""
    evidence = cases.gather_cases(part.model, items, part.scored, whole=True).evidence
    return np.array(
        [each.log_odds for each in select(evidence, ranker.odds(evidence), -np.inf, np.inf)]
    )


def _threshold(scores: NDArray[np.float64], words: int, rate: float) -> float:
    """What `rate` of the scores pass, for every 10,000 words."""
    if not len(scores):
        return -np.inf
    return float(np.interp(rate * words / 10_000 - 0.5, range(len(scores)), -np.sort(-scores)))


def _words(items: Iterable[Item]) -> int:
    return sum(item.words for item in items)


def _too_little_text() -> OsimlintError:
    return OsimlintError(
        "too little text to calibrate on: one document in 40 is held out for it, "
        "so give a larger corpus, with blank lines between its documents"
    )
