"""Bohra and Barwar (2025): a noun's root, suffix, number, case and karaka, from its letters."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple

from sklearn.model_selection import KFold

from osimlint.errors import OsimlintError
from osimlint.lab.studies.inflection.lstm import CharacterLstm, Examples, Guess
from osimlint.lab.studies.inflection.nouns import Reading, Rule
from osimlint.lab.studies.inflection.suffix_rules import SuffixRules
from osimlint.lab.vectors import Vectors

_PARTS = ("root", "suffix")
_CLASSES = ("number", "case", "karaka")

_Answer = dict[str, dict[str, str]]
"""For each model, a value for each field."""


@dataclass(frozen=True)
class Field:
    recall: dict[str, float]
    """For each model, the share of readings whose value it gives."""
    possible: dict[str, float]
    """For each model, the share for which it gives the value of some reading of the form."""
    ambiguous: float
    """The share of forms whose readings differ in this field."""
    ceiling: float
    """The highest recall that one answer for each form can have."""


@dataclass(frozen=True)
class Language:
    lemmas: int
    forms: int
    readings: int
    fields: dict[str, Field]


class Embedded(NamedTuple):
    """The last fold's unseen readings, with the state in which the network ends each."""

    languages: list[str]
    readings: list[Reading]
    states: Vectors


def study(
    nouns: Mapping[str, Sequence[Reading]], folds: int, epochs: int, seed: int
) -> tuple[dict[str, Language], Embedded]:
    """Cross-validate by lemma. One network learns all the languages."""
    classes = [c for c in _CLASSES if any(getattr(r, c) for r in chain(*nouns.values()))]
    splits = [_split(name, readings, folds, seed) for name, readings in nouns.items()]
    answers: dict[str, dict[Reading, _Answer]] = {name: {} for name in nouns}
    for fold in zip(*splits, strict=True):
        pooled = [reading for seen, _ in fold for reading in seen]
        network = CharacterLstm(_examples(pooled, classes), epochs, seed)
        for name, (seen, unseen) in zip(nouns, fold, strict=True):
            models = {"rules": SuffixRules(_examples(seen, classes)), "LSTM": network}
            by_form = _answers(models, list(dict.fromkeys(r.form for r in unseen)), classes)
            answers[name] |= {reading: by_form[reading.form] for reading in unseen}
    last = [(name, r) for name, (_, unseen) in zip(nouns, fold, strict=True) for r in unseen]
    states = network.states([reading.form for _, reading in last])
    embedded = Embedded([name for name, _ in last], [reading for _, reading in last], states)
    return {name: _score(each) for name, each in answers.items()}, embedded


def _split(
    language: str, readings: Sequence[Reading], folds: int, seed: int
) -> Iterator[tuple[list[Reading], list[Reading]]]:
    lemmas = sorted({reading.root for reading in readings})
    if len(lemmas) < 2 * folds:
        raise OsimlintError(f"{language} has {len(lemmas)} lemmas, too few for {folds} folds")
    for _, rows in KFold(folds, shuffle=True, random_state=seed).split(lemmas):
        unseen = {lemmas[row] for row in rows}
        yield (
            [reading for reading in readings if reading.root not in unseen],
            [reading for reading in readings if reading.root in unseen],
        )


def _examples(readings: Sequence[Reading], classes: Sequence[str]) -> Examples:
    labels: list[list[Hashable]] = [list(map(Rule.of, readings))]
    labels += [[getattr(reading, name) for reading in readings] for name in classes]
    forms, lengths = [r.form for r in readings], [len(r.suffix) for r in readings]
    uses = Counter(reading.root for reading in readings)
    return Examples(forms, lengths, [uses[reading.root] for reading in readings], labels)


def _answers(
    models: Mapping[str, Any], forms: Sequence[str], classes: Sequence[str]
) -> dict[str, _Answer]:
    """Answer from each form alone, and again preferring the roots that other forms have too."""
    answers: dict[str, _Answer] = {form: {} for form in forms}
    for name, model in models.items():
        rules, *others = model.guess(forms)
        cuts = [
            {rule.root_and_suffix(form): share for rule, share in guess.items()}
            for form, guess in zip(forms, rules, strict=True)
        ]
        support: defaultdict[str, float] = defaultdict(float)
        for (root, _), share in chain.from_iterable(cut.items() for cut in cuts):
            support[root] += share
        for form, cut, *guesses in zip(forms, cuts, *others, strict=True):
            values = [*_best(cut), *map(_best, guesses)]
            answers[form][name] = dict(zip([*_PARTS, *classes], values, strict=True))
            backed = _best({parts: share * support[parts[0]] for parts, share in cut.items()})
            answers[form][f"{name} with word list"] = dict(zip(_PARTS, backed, strict=True))
    return answers


def _best(guess: Guess) -> Any:
    return max(guess, key=guess.__getitem__)


def _score(answers: Mapping[Reading, _Answer]) -> Language:
    fields = {}
    for field in _PARTS + _CLASSES:
        if given := {
            r: each for r, each in answers.items() if getattr(r, field) or field in _PARTS
        }:
            fields[field] = _score_field(field, given)
    lemmas, forms = {r.root for r in answers}, {r.form for r in answers}
    return Language(len(lemmas), len(forms), len(answers), fields)


def _score_field(field: str, answers: Mapping[Reading, _Answer]) -> Field:
    values: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for reading in answers:
        values[reading.form][getattr(reading, field)] += 1
    recall, possible = {}, {}
    for model in (name for name, each in next(iter(answers.values())).items() if field in each):
        given = [(reading, answer[model][field]) for reading, answer in answers.items()]
        recall[model] = sum(value == getattr(r, field) for r, value in given) / len(given)
        possible[model] = sum(value in values[r.form] for r, value in given) / len(given)
    ambiguous = sum(len(each) > 1 for each in values.values()) / len(values)
    ceiling = sum(max(each.values()) for each in values.values()) / len(answers)
    return Field(recall, possible, ambiguous, ceiling)
