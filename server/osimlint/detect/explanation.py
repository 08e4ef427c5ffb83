"""Puts the evidence about one word into a writer's terms."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from osimlint.detect.alarm import SENSITIVITIES, Alarm
from osimlint.detect.decision import Decision, shares
from osimlint.detect.evidence import Evidence, suspect_numbers
from osimlint.detect.suspects import Inspection
from osimlint.lexicon.slips import Slip
from osimlint.model.model import Model
from osimlint.model.piece_table import Floats
from osimlint.prose.words import fold

_RELATED = 0.2  # Below this cosine, the nearest words are not near enough to name.


@dataclass(frozen=True)
class Candidate:
    """A look-alike. `margin` and `masked` are log odds for it against the word as written."""

    word: str
    roots: str
    slip: str
    fit: float
    related: tuple[str, ...]
    margin: float
    masked: float
    confidence: float


@dataclass(frozen=True)
class Explanation:
    word: str
    roots: str
    context: tuple[str, ...]
    fit: float
    related: tuple[str, ...]
    candidates: tuple[Candidate, ...]
    flagged: bool
    summary: str

    @property
    def confidence(self) -> float:
        return self.candidates[0].confidence if self.candidates else 0


def explain(
    model: Model,
    decision: Decision,
    inspection: Inspection,
    index: int,
    evidence: Evidence,
    alarm: Alarm | None,
    suspect: bool,
) -> Explanation:
    word, context = inspection.words[index].text, inspection.context(index)
    odds = decision.judge.odds(evidence)
    chances = shares(odds, suspect_numbers(evidence))
    candidates = []
    for at in np.argsort(-odds, kind="stable"):
        record = evidence[at]
        spelling = model.spell(word, record)
        candidates.append(
            Candidate(
                spelling,
                str(model.analyser.analyse(spelling)),
                _slip_name(Slip(record["slip"]), word, spelling),
                float(record["candidate_fit"]),
                _related(model, model.space.vectors_by_id(record["candidate"]), context),
                float(record["margin"]),
                float(record["candidate_likelihood"] - record["word_likelihood"]),
                float(chances[at]),
            )
        )
    if alarm:
        summary = _why_flagged(word, alarm, candidates[0])
    elif reason := inspection.why_unchecked(index):
        summary = f'"{word}" is not checked: {reason}.'
    elif not candidates:
        summary = f'"{word}" is not flagged: no known word looks or sounds like it.'
    elif not suspect and odds.max() > decision.bars["high"]:
        summary = (
            f'"{word}" is not flagged: "{candidates[0].word}" may be meant, but the first, quick '
            "reading saw too little amiss to look closer."
        )
    else:
        summary = _why_not_flagged(word, candidates[0], odds.max(), decision)
    return Explanation(
        word,
        str(model.analyser.analyse(word)),
        tuple(model.lexicon.words[each] for each in context),
        float(evidence["word_fit"].max(initial=0)),
        _related(model, inspection.vector(index), context),
        tuple(candidates),
        alarm is not None,
        summary,
    )


def _slip_name(slip: Slip, word: str, meant: str) -> str:
    if fold(word.upper()) == fold(meant.upper()):  # In capitals, ı and i are one letter too.
        return "diacritics"
    return slip.name.lower().replace("_", " ")


def _related(model: Model, vector: Floats, context: NDArray[np.int32]) -> tuple[str, ...]:
    cosines = model.space.vectors_by_id(context) @ vector
    nearest = np.argsort(-cosines, kind="stable")[:3]
    return tuple(model.lexicon.words[context[at]] for at in nearest if cosines[at] > _RELATED)


def _why_flagged(word: str, alarm: Alarm, best: Candidate) -> str:
    if alarm.code == "unrelated-word" and best.related:
        topic = " and ".join(f'"{each}"' for each in best.related[:2])
        return (
            f'"{word}" has little to do with {topic} nearby. '
            f'Its look-alike "{best.word}" fits that topic, and reads better here.'
        )
    return f'The sentence reads better with "{best.word}", which is easily mistaken for "{word}".'


def _why_not_flagged(word: str, best: Candidate, strength: float, decision: Decision) -> str:
    if strength > decision.bars["high"]:
        needed = next(each for each in SENSITIVITIES if strength > decision.bars[each])
        return (
            f'"{word}" is not flagged: "{best.word}" may be meant, but the evidence is only enough '
            f"for sensitivity {needed}, and only if no neighbouring word is a likelier slip."
        )
    return (
        f'"{word}" is not flagged: its best look-alike, "{best.word}", is not likely enough here.'
    )
