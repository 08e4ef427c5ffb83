"""Sets words beside their look-alikes, by what needs no encoder: topic and collocations."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from osimlint.detect.evidence import topic_fit
from osimlint.lexicon.search import Lookalikes
from osimlint.lexicon.slips import SLIP_ODDS
from osimlint.lexicon.words import UNKNOWN
from osimlint.model.model import Model
from osimlint.model.piece_table import Floats

_FIT_WEIGHT = 15  # Puts fits on the scale of log odds.
_SLIP_HINTS = np.log(SLIP_ODDS) / 2


class Slot(NamedTuple):
    """A word, and the ids of the words that touch it."""

    word: str
    before: int
    after: int


class Rivals(NamedTuple):
    """Entry 0 of each array is for the word as written, and the others for its look-alikes."""

    lookalikes: Lookalikes
    vectors: Floats
    fits: Floats
    collocations: NDArray[np.float64]
    """For the word before and then the word after, the pair's log count and excess."""
    support: NDArray[np.float64]
    """Fit and collocations together, in log odds."""

    @property
    def hint(self) -> float:
        """By how much the best look-alike leads the word."""
        leader = (self.support[1:] + _SLIP_HINTS[self.lookalikes.slips]).max(initial=-np.inf)
        return float(leader - self.support[0])


def find_rivals(model: Model, slots: Sequence[Slot], content: NDArray[np.int32]) -> list[Rivals]:
    """Work on all the slots of a passage at once. `content` has its content words' ids."""
    lexicon, space = model.lexicon, model.space
    lists = [lexicon.lookalikes(slot.word) for slot in slots]
    written = [lexicon.id_of(slot.word) for slot in slots]
    sizes = [len(each.ids) + 1 for each in lists]
    starts = np.cumsum([0, *sizes]).tolist()
    ids = np.concatenate(
        [part for own, each in zip(written, lists, strict=True) for part in ([own], each.ids)]
    )
    vectors = space.vectors_by_id(ids)
    for slot, own, start in zip(slots, written, starts, strict=False):
        if own == UNKNOWN:
            vectors[start] = space.vectors([slot.word])[0]

    is_other = np.repeat(content != np.array(written)[:, None], sizes, axis=0)
    fits = topic_fit(vectors @ space.vectors_by_id(content).T * is_other)
    before, after = np.repeat([slot[1:] for slot in slots], sizes, axis=0).T
    between = model.collocations.between
    collocations = np.concatenate([between(before, ids), between(ids, after)])
    support = _FIT_WEIGHT * fits + collocations[1] + collocations[3]
    return [
        Rivals(each, vectors[span], fits[span], collocations[:, span], support[span])
        for each, span in zip(lists, map(slice, starts, starts[1:]), strict=True)
    ]
