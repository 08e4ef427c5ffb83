"""Finds the suspect words of one passage, and gathers the evidence that it holds about them."""

import math
import re
import zlib
from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from osimlint.detect.evidence import (
    COLLOCATIONS,
    EVIDENCE,
    FUNCTION_WORDS,
    LOOK,
    NO_EVIDENCE,
    RARE,
    Evidence,
    Reading,
    joined,
)
from osimlint.detect.look import likelihoods
from osimlint.detect.rivals import Rivals, Slot, find_rivals
from osimlint.lexicon.search import Lookalikes
from osimlint.lexicon.slips import SLIP_ODDS, Slip
from osimlint.lexicon.words import UNKNOWN
from osimlint.model.model import Model
from osimlint.model.piece_table import Floats
from osimlint.model.pieces import Pieces
from osimlint.model.tagger import Glance, Tag, Tagger
from osimlint.prose.passages import Passage
from osimlint.prose.words import find_words, is_quoted

_WEAKEST_HINT = -1.0

_SHORTLIST = 3  # By the tagger's margin, and as many again with topic and collocations added.
_SUPPORT_WEIGHT = 1.5
_STRANGE_REACH = 6
_STRANGE_WINDOW = np.ones(2 * _STRANGE_REACH + 1)
_FOREIGN = 0.3  # English rarely gets this strange, and other languages rarely less.
_LONGEST_WORD = 30
_SENTENCE_CLOSE = re.compile(r"[.!?:…][\"')\]*]*$")
# Headings and table cells have a grammar of their own. The fewer their words, the more caution.
_FRAGMENT_WORDS, _FRAGMENT_CAUTION = 12, 2.5


class Inspection:
    """One passage under examination."""

    def __init__(self, model: Model, passage: Passage) -> None:
        self._model = model
        self.passage = passage
        self.words = find_words(passage.text)
        self.folded = [model.lexicon.fold(word.text) for word in self.words]
        self.ids = np.fromiter(map(model.lexicon.id_of, self.folded), np.int32)
        self._common = np.array([word.is_common for word in self.words], np.bool_)
        self._starts = np.array([word.start for word in self.words], np.intp)
        self._glanced: Glance | None = None
        self._hints: dict[int, float] = {}
        self._known_rivals: dict[int, Rivals] = {}

    def reading(self, evidence: Evidence) -> Reading:
        unknown = np.flatnonzero(self.ids == UNKNOWN).tolist()
        hashes = (zlib.crc32(self.folded[at].encode()) >> 1 for at in unknown)
        return Reading(self.ids, ~self._common, evidence, np.fromiter(hashes, np.int32))

    def why_unchecked(self, index: int) -> str | None:
        return next((reason for reason, words in self._unchecked.items() if words[index]), None)

    def pick(self, glance: Glance) -> NDArray[np.intp]:
        """The places of the words that the gate suspects, with some help from their look-alikes."""
        self._glanced, effort, indices = glance, self._model.effort, self.checked
        in_table = (self.ids != UNKNOWN) & (self.ids < self._model.lexicon.table_size)
        indices = indices[
            (self._gates > effort.glance_bar + effort.search_cost * ~in_table)[indices]
        ]
        # A string that is not even built from known roots is a spell checker's business.
        indices = indices[[self._has_known_roots(index) for index in indices.tolist()]]
        hints = np.zeros(len(indices))
        if effort.hint_weight:
            leads = [each.hint for each in self._rivals(indices.tolist())]
            hints = effort.hint_weight * np.maximum(leads, _WEAKEST_HINT)
        is_picked = self._gates[indices] + hints > effort.gate_bar
        self._hints = dict(zip(indices[is_picked].tolist(), hints[is_picked], strict=True))
        return np.asarray(self._places[indices[is_picked]])

    def suspects(self, tags: list[Tag]) -> Evidence:
        """The best few look-alikes of each picked word that the top of the encoder doubts too."""
        doubted = {
            index: tag
            for (index, hint), tag in zip(self._hints.items(), tags, strict=True)
            if tag.doubt + hint > self._model.effort.doubt_bar
        }
        return joined(map(self._shortlist, doubted, doubted.values(), self._rivals(list(doubted))))

    def examine(self, index: int) -> Evidence:
        """The evidence about one word, suspect or not."""
        [[tag]] = self._model.tagger.tag([self._glance], [self._places[[index]]])
        return self._shortlist(index, tag, *self._rivals([index]))

    def look(self, evidence: Evidence) -> None:
        """Fill in how likely each word and look-alike is with its place masked."""
        maker, effort, ids = self._model.piece_maker, self._model.effort, self.pieces.ids
        is_tagger = self._model.looker is self._model.tagger
        for index in dict.fromkeys(evidence["index"].tolist()):
            word, own = self.words[index], evidence["index"] == index
            places = self.pieces.span(word.start, word.end)
            # The tagger has learned to expect a space before the first word, and a looker has not.
            after_space = self.passage.text[word.start - 1] == " " if word.start else is_tagger
            spellings = [self._model.spell(word.text, record) for record in evidence[own]]
            found = likelihoods(
                self._model.looker,
                [ids[0], *ids[1 : places.start][-effort.look_before :]],
                [*ids[places.stop : -1][: effort.look_after], ids[-1]],
                [maker.of_word(each, after_space=after_space) for each in (word.text, *spellings)],
                maker.mask,
            )
            for name, values in zip(LOOK, (*found[:, 0], *found[:, 1:]), strict=True):
                evidence[name][own] = values

    def context(self, index: int) -> NDArray[np.int32]:
        """The ids of the passage's content words, other than this one."""
        return self._content.compress(self._content != self.ids[index])

    def vector(self, index: int) -> Floats:
        if self.ids[index] == UNKNOWN:
            return np.asarray(self._model.space.vectors([self.folded[index]])[0])
        return self._model.space.vectors_by_id(self.ids[index])

    @cached_property
    def _content(self) -> NDArray[np.int32]:
        return np.array(sorted(set(self.ids[self.ids >= FUNCTION_WORDS].tolist())), np.int32)

    @cached_property
    def pieces(self) -> Pieces:
        return self._model.piece_maker.of_text(self.passage.text)

    @cached_property
    def _places(self) -> NDArray[np.intp]:
        """Where each word's first piece is."""
        return np.searchsorted(self.pieces.ends, self._starts, "right")

    @property
    def _gates(self) -> Floats:
        return self._glance.gate[self._places]

    @property
    def _glance(self) -> Glance:
        if self._glanced is None:
            [self._glanced] = self._model.tagger.glance([self.pieces.ids])
        return self._glanced

    @cached_property
    def _unchecked(self) -> dict[str, NDArray[np.bool_]]:
        """Each reason to leave a word alone, and the words that it applies to."""
        lengths = np.fromiter(map(len, self.folded), np.intp)
        unsearchable = (self.ids == UNKNOWN) & ((lengths <= 4) | (lengths > _LONGEST_WORD))
        return {
            "it is written like a name or an acronym": ~self._common,
            "the words around it seem to be of another language": self._strangeness >= _FOREIGN,
            "it is not a word that the model knows": unsearchable,
        }

    @cached_property
    def _strangeness(self) -> NDArray[np.float64]:
        """For each word, the share of unknown words near it, with rare ones counting half."""
        strange = ((self.ids == UNKNOWN) + (self.ids > RARE) / 2) * self._common
        total, size = (
            np.convolve(each, _STRANGE_WINDOW)[_STRANGE_REACH:-_STRANGE_REACH] - each
            for each in (strange, self._common)
        )
        return np.asarray(total / np.maximum(size, 3))

    @cached_property
    def checked(self) -> NDArray[np.intp]:
        own = (self.passage.first <= self._starts) & (self._starts < self.passage.last)
        if own.any():
            own &= ~np.any(list(self._unchecked.values()), axis=0)
        return np.flatnonzero(own)

    def _has_known_roots(self, index: int) -> bool:
        return self.ids[index] != UNKNOWN or self._model.analyser.analyse(self.folded[index]).known

    def _rivals(self, indices: list[int]) -> list[Rivals]:
        if new := [at for at in indices if at not in self._known_rivals]:
            slots = [
                Slot(self.folded[at], self._neighbour(at, at - 1), self._neighbour(at, at + 1))
                for at in new
            ]
            found = find_rivals(self._model, slots, self._content)
            self._known_rivals.update(zip(new, found, strict=True))
        return [self._known_rivals[at] for at in indices]

    def _neighbour(self, index: int, other: int) -> int:
        """The other word's id, unless punctuation, code or a number stands between the two."""
        if not 0 <= other < len(self.words):
            return UNKNOWN
        gap = self.words[max(index, other)].start - self.words[min(index, other)].end
        return int(self.ids[other]) if gap == 1 else UNKNOWN

    def _shortlist(self, index: int, tag: Tag, rivals: Rivals) -> Evidence:
        lookalikes, word_id = rivals.lookalikes, int(self.ids[index])
        if not len(lookalikes.ids):
            return NO_EVIDENCE
        count = self._model.lexicon.count_of(self.folded[index])
        spelled = self._model.speller.lookalikes(self.folded[index])
        margins = self._model.tagger.margins(tag, count, spelled)
        rankings = (margins, margins + _SUPPORT_WEIGHT * rivals.support[1:])
        best = np.unique([np.argsort(-each)[:_SHORTLIST] for each in rankings])
        best = best[~self._are_inflections(index, lookalikes.ids[best], lookalikes.slips[best])]

        evidence = self._describe(index, lookalikes, best)
        evidence["candidate_pieces"] = spelled.sizes[best]
        evidence["word_count"] = math.log1p(count)
        evidence["gate"], evidence["doubt"] = tag.gate, tag.doubt
        evidence["margin"], evidence["lead"] = margins[best], margins[best] - margins.max()
        evidence["unease"] = np.sort(self._gates)[len(self.words) // 2]
        evidence["word_fit"], evidence["candidate_fit"] = rivals.fits[0], rivals.fits[best + 1]
        evidence["fit_lead"] = rivals.fits[best + 1] - rivals.fits[1:].max()
        evidence["context_words"] = math.log1p(len(self.context(index)))
        evidence["cosine"] = rivals.vectors[best + 1] @ rivals.vectors[0]
        evidence["shared_root"] = [
            word_id != UNKNOWN and self._model.space.share_root(word_id, candidate)
            for candidate in evidence["candidate"]
        ]
        collocations = (*rivals.collocations[:, 0], *rivals.collocations[:, best + 1])
        for name, values in zip(COLLOCATIONS, collocations, strict=True):
            evidence[name] = values
        return evidence

    def _are_inflections(
        self, index: int, ids: NDArray[np.integer], slips: NDArray[np.uint8]
    ) -> NDArray[np.bool_]:
        """The table leaves out the forms that WordNet knows, but not those of newer words."""
        if (word_id := self.ids[index]) != UNKNOWN:
            confusable = (slips == Slip.SAME_SOUND) | (slips == Slip.APOSTROPHE)
            confusable |= np.minimum(ids, word_id) < FUNCTION_WORDS  # As in "it" for "it's".
            return np.asarray(self._model.space.share_headword(word_id, ids) & ~confusable)
        analyse, words = self._model.analyser.analyse, self._model.lexicon.words
        headword = analyse(self.folded[index]).headword
        return np.array([analyse(words[each]).headword == headword for each in ids])

    def _describe(self, index: int, lookalikes: Lookalikes, options: NDArray[np.intp]) -> Evidence:
        """Start the records with what can be told from spelling and place alone."""
        word, text = self.words[index], self.passage.text
        lexicon, folded = self._model.lexicon, self.folded[index]
        spellings = [lexicon.spell(folded, at, lookalikes.ids[at]) for at in options]
        evidence = np.zeros(len(spellings), EVIDENCE)
        evidence["index"], evidence["start"], evidence["end"] = index, word.start, word.end
        evidence["candidate"], evidence["slip"] = lookalikes.ids[options], lookalikes.slips[options]
        evidence["option"] = options
        evidence["slip_odds"] = np.log(SLIP_ODDS[evidence["slip"]])
        evidence["candidate_count"] = np.log1p(lexicon.lookalike_forms(folded).counts[options])
        evidence["word_length"] = math.log(len(word.text))
        evidence["length_change"] = [abs(len(each) - len(word.text)) for each in spellings]
        evidence["same_start"] = [each[0] == folded[0] for each in spellings]
        evidence["word_pieces"] = min(len(self.pieces.span(word.start, word.end)), 3) - 1
        evidence["capital"] = word.text[0].isupper()
        evidence["capital_next"] = text[word.end + 1 : word.end + 2].isupper()
        neighbours = text[word.start - 1 : word.start] + text[word.end : word.end + 1]
        evidence["set_off"] = any(mark in neighbours for mark in "\"'-*")
        evidence["quoted"] = is_quoted(text, word.start)
        evidence["passage_words"] = math.log(min(len(self.words), 30))
        if not _SENTENCE_CLOSE.search(text):
            shortness = (_FRAGMENT_WORDS - len(self.words)) / (_FRAGMENT_WORDS - 3)
            evidence["offset"] = -_FRAGMENT_CAUTION * min(max(shortness, 0), 1)
        evidence["strangeness"] = self._strangeness[index]
        return evidence


def find_suspects(tagger: Tagger, inspections: Sequence[Inspection]) -> list[Evidence]:
    """Examine as many passages as the tagger has slots. Short ones are far quicker together."""
    found = dict.fromkeys(inspections, NO_EVIDENCE)
    if live := [each for each in inspections if len(each.checked)]:
        glances = tagger.glance([each.pieces.ids for each in live])
        picks = zip(live, glances, map(Inspection.pick, live, glances), strict=True)
        if kept := [pick for pick in picks if len(pick[2])]:
            picked, their_glances, places = zip(*kept, strict=True)
            suspects = map(Inspection.suspects, picked, tagger.tag(their_glances, places))
            found.update(zip(picked, suspects, strict=True))
    return list(found.values())
