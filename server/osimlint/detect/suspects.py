"""Finds the suspect words of one passage, and gathers the evidence that it holds about them."""

import math
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from osimlint.detect.evidence import (
    COLLOCATIONS,
    EVIDENCE,
    FUNCTION_WORDS,
    NO_EVIDENCE,
    UNKNOWN,
    Evidence,
    Reading,
    topic_fit,
)
from osimlint.detect.model import Model
from osimlint.detect.pieces import Pieces
from osimlint.detect.tagger import Floats, Tag
from osimlint.lexicon.search import Lookalikes
from osimlint.lexicon.slips import SLIP_ODDS
from osimlint.prose.passages import Passage
from osimlint.prose.words import find_words, fold, match_case

# These are log odds at the error rate of training, which is a hundred times that of real text.
_GATE_BAR = -3.0
_DOUBT_BAR = -4.0
_MARGIN_BAR = -1.0

_RARE = 12_000  # By rank.
_ROOT_GAIN = 0.1  # How much better than the word a look-alike must fit to make it a suspect.
_FIT_WEIGHT = 25  # Puts fits on the scale of margins.
_SHORTLIST = 3  # From each of the two sources.
_STRANGE_REACH = 6
_STRANGE_WINDOW = np.ones(2 * _STRANGE_REACH + 1)
_FOREIGN = 0.3  # English rarely gets this strange, and other languages rarely less.
_LONGEST_WORD = 30
_LOOK_BEFORE, _LOOK_AFTER = 16, 12  # Pieces of context for the masked look.


class Inspection:
    """One passage under examination."""

    def __init__(self, model: Model, passage: Passage) -> None:
        self._model = model
        self.passage = passage
        self.words = find_words(passage.text)
        self.folded = [fold(word.text) for word in self.words]
        self.ids = np.array(
            [model.lexicon.ids.get(word, UNKNOWN) for word in self.folded], np.int32
        )
        self._common = np.array([word.is_common for word in self.words], np.bool_)
        self._starts = np.array([word.start for word in self.words], np.intp)

    def reading(self, evidence: Evidence) -> Reading:
        return Reading(self.ids, ~self._common, evidence)

    def why_unchecked(self, index: int) -> str | None:
        return next((reason for reason, words in self._unchecked.items() if words[index]), None)

    def suspects(self) -> Evidence:
        """The best few look-alikes of each word that the tagger or the root space suspects."""
        if not self.words:
            return NO_EVIDENCE
        own = (self.passage.first <= self._starts) & (self._starts < self.passage.last)
        checked = np.flatnonzero(own & ~np.any(list(self._unchecked.values()), axis=0))
        found, analyser = [], self._model.analyser
        for index, tag in self._tags(checked, _GATE_BAR).items():
            if tag.doubt < _DOUBT_BAR:
                continue
            # A string that is not even built from known roots is a spell checker's business.
            if self.ids[index] == UNKNOWN and not analyser.analyse(self.folded[index]).known:
                continue
            evidence = self._shortlist(index, tag)
            gain = evidence["candidate_fit"] - evidence["word_fit"]
            if (
                max(tag.doubt, evidence["margin"].max(initial=-np.inf)) > _MARGIN_BAR
                or (gain > _ROOT_GAIN).any()
            ):
                found.append(evidence)
        return np.concatenate(found) if found else NO_EVIDENCE

    def examine(self, index: int) -> Evidence:
        """The evidence about one word, suspect or not."""
        return self._shortlist(index, self._tags(np.array([index]), -math.inf)[index])

    def look(self, evidence: Evidence) -> None:
        """Fill in how likely each word and look-alike is with its place masked."""
        maker, ids = self._model.piece_maker, self._pieces.ids
        for index in dict.fromkeys(evidence["index"].tolist()):
            word, own = self.words[index], evidence["index"] == index
            places = self._pieces.span(word.start, word.end)
            after_space = self.passage.text[word.start - 1 : word.start] in ("", " ")
            spellings = [
                match_case(self._model.lexicon.words[candidate], word.text)
                for candidate in evidence["candidate"][own]
            ]
            written, *others = self._model.tagger.likelihoods(
                [ids[0], *ids[1 : places.start][-_LOOK_BEFORE:]],
                [*ids[places.stop : -1][:_LOOK_AFTER], ids[-1]],
                [maker.of_word(each, after_space=after_space) for each in (word.text, *spellings)],
                maker.mask,
            )
            evidence["word_likelihood"][own] = written
            evidence["candidate_likelihood"][own] = others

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
    def _pieces(self) -> Pieces:
        return self._model.piece_maker.of_text(self.passage.text)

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
        strange = ((self.ids == UNKNOWN) + (self.ids > _RARE) / 2) * self._common
        total, size = (
            np.convolve(each, _STRANGE_WINDOW)[_STRANGE_REACH:-_STRANGE_REACH] - each
            for each in (strange, self._common)
        )
        return np.asarray(total / np.maximum(size, 3))

    def _tags(self, indices: NDArray[np.intp], bar: float) -> dict[int, Tag]:
        places = np.searchsorted(self._pieces.ends, self._starts[indices], "right")
        tags = self._model.tagger.tag(self._pieces.ids, places, bar - (self.ids[indices] > _RARE))
        return {int(indices[at]): tag for at, tag in tags.items()}

    def _shortlist(self, index: int, tag: Tag) -> Evidence:
        lexicon, space = self._model.lexicon, self._model.space
        word_id = int(self.ids[index])
        lookalikes = lexicon.lookalikes(self.folded[index])
        if not len(lookalikes.ids):
            return NO_EVIDENCE
        count = 0 if word_id == UNKNOWN else int(lexicon.counts[word_id])
        margins = self._model.tagger.margins(tag, count, lookalikes)
        context = space.vectors_by_id(self.context(index)).T
        own, vectors = self.vector(index), space.vectors_by_id(lookalikes.ids)
        fits = topic_fit(vectors @ context)
        collocations = self._collocations(index, np.append(lookalikes.ids, word_id))
        rankings = (margins, margins + _FIT_WEIGHT * fits + collocations[1::2, :-1].sum(0))
        best = sorted({at for each in rankings for at in np.argsort(-each)[:_SHORTLIST].tolist()})

        evidence = self._describe(index, Lookalikes(lookalikes.ids[best], lookalikes.slips[best]))
        evidence["word_count"] = math.log1p(count)
        evidence["gate"], evidence["doubt"] = tag.gate, tag.doubt
        evidence["margin"], evidence["lead"] = margins[best], margins[best] - margins.max()
        evidence["word_fit"] = topic_fit(own @ context)
        evidence["candidate_fit"], evidence["fit_lead"] = fits[best], fits[best] - fits.max()
        evidence["context_words"] = math.log1p(context.shape[1])
        for name, values in zip(
            COLLOCATIONS, (*collocations[:, -1], *collocations[:, best]), strict=True
        ):
            evidence[name] = values
        evidence["cosine"] = vectors[best] @ own
        evidence["shared_root"] = [
            word_id != UNKNOWN and space.share_root(word_id, candidate)
            for candidate in evidence["candidate"]
        ]
        return evidence

    def _collocations(self, index: int, words: NDArray[np.integer]) -> NDArray[np.float64]:
        """A column for each word, were it in this place, and rows in the order of COLLOCATIONS."""
        before, after = np.append(self.ids, UNKNOWN)[[index - 1, index + 1]]
        between = self._model.collocations.between
        return np.concatenate([between(before, words), between(words, after)])

    def _describe(self, index: int, lookalikes: Lookalikes) -> Evidence:
        """Start the records with what can be told from spelling and place alone."""
        word, text = self.words[index], self.passage.text
        spellings = [self._model.lexicon.words[each] for each in lookalikes.ids]
        evidence = np.zeros(len(spellings), EVIDENCE)
        evidence["index"], evidence["start"], evidence["end"] = index, word.start, word.end
        evidence["candidate"], evidence["slip"] = lookalikes
        evidence["slip_odds"] = np.log(SLIP_ODDS[lookalikes.slips])
        evidence["candidate_count"] = np.log1p(self._model.lexicon.counts[lookalikes.ids])
        evidence["word_length"] = math.log(len(word.text))
        evidence["length_change"] = [abs(len(each) - len(word.text)) for each in spellings]
        evidence["same_start"] = [each[0] == self.folded[index][0] for each in spellings]
        evidence["word_pieces"] = min(len(self._pieces.span(word.start, word.end)), 3) - 1
        evidence["candidate_pieces"] = self._model.tagger.word_sizes[lookalikes.ids]
        evidence["capital"] = word.text[0].isupper()
        evidence["capital_next"] = text[word.end + 1 : word.end + 2].isupper()
        neighbours = text[word.start - 1 : word.start] + text[word.end : word.end + 1]
        evidence["set_off"] = any(mark in neighbours for mark in "\"'-*")
        evidence["passage_words"] = math.log(min(len(self.words), 30))
        evidence["strangeness"] = self._strangeness[index]
        return evidence
