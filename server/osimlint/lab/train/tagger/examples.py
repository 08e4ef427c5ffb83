"""Turns passages and corrections into batches for the tagger."""

import random
import re
from collections.abc import Container, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from osimlint.detect.edits.clitics import find_respellings, last_change
from osimlint.detect.words import Words, sentence_cased
from osimlint.lab.labelled import Item
from osimlint.lab.train.errors.injection import Injector
from osimlint.lab.train.errors.writing import (
    attached_clitics,
    detached_suffixes,
    diacritic_slips,
    misspells_set_form,
    read_text,
)
from osimlint.lab.train.excerpts import heading, sentence_at, sentences
from osimlint.lab.train.tagger.candidates import Tagged
from osimlint.lexicon.words import Lexicon
from osimlint.model.pieces import PieceTokenizer
from osimlint.prose.passages import LONGEST_PASSAGE

_SWAP_RATES = (0.04, 0.1, 0.1, 0.16)  # Varied, so that one error says nothing about the next.
_BATCH_PIECES = 2000
_CHUNK_PASSAGES = 3000
_CORRECTED_SHARE = 0.15  # Without them, such sentences would seem always to hold an error.
# Of the places that allow each. Suffixes are several times as common as clitics.
_ATTACHED_RATE, _DETACHED_RATE, _DIACRITIC_RATE = 0.5, 0.15, 0.35
_IDENTIFIER = re.compile(r"(?<!\S)(?=\S*(?:_|\w\.\w\w|\(\)|[a-z][A-Z]|/\w+/))[\w./()-]*[\w)]")
NO_WORD = -1


@dataclass
class _Example:
    pieces: list[int]
    words: dict[int, Tagged] = field(default_factory=dict)  # By the place of their piece.
    meant: dict[int, int] = field(default_factory=dict)  # As a place in the list of candidates.
    hidden: dict[int, int] = field(default_factory=dict)  # Place of a mask -> the piece under it.


class Batch(NamedTuple):
    """Tensors of passages by pieces. `words`, which has places in `tagged`, and the two after
    it hold NO_WORD where they do not apply."""

    pieces: Tensor
    visible: Tensor
    words: Tensor
    meant: Tensor
    hidden: Tensor
    tagged: list[Tagged]

    def to(self, device: torch.device) -> Batch:
        return Batch._make([*(grid.to(device) for grid in self[:-1]), self.tagged])


class Examples:
    def __init__(
        self, lexicon: Lexicon, tokenizer: PieceTokenizer, injectors: Sequence[Injector], seed: int
    ) -> None:
        self._lexicon = lexicon
        self._tokenizer = tokenizer
        self._injectors = injectors
        self._seed = seed

    def injected(self, passages: Sequence[str], chunk: int, mask_rate: float = 0) -> list[Batch]:
        """Each chunk takes the next passages, and depends on the seed and its number alone."""
        rng = random.Random(f"{self._seed} {chunk}")
        size = min(_CHUNK_PASSAGES, len(passages))
        examples = []
        for at in range(chunk * size, (chunk + 1) * size):
            if misspells_set_form(self._lexicon, text := passages[at % len(passages)]):
                continue
            words, misspaced = self._misspaced(read_text(self._lexicon, self._vary(text, rng)), rng)
            swaps = rng.choice(self._injectors).swaps(words, rng.choice(_SWAP_RATES), rng)
            swaps |= self._diacritic_slips(words, rng)
            for start, end in misspaced:
                swaps = {x: swaps[x] for x in swaps if not start <= words.starts[x] < end}
            examples.append(self._example(words, swaps, rng, mask_rate, misspaced))
        return _batches(examples, rng)

    def real(self, corrections: Sequence[Item]) -> list[Batch]:
        """The sentences in which a word was corrected to a look-alike, and some as corrected."""
        rng, examples = random.Random(self._seed), []
        for item in corrections:
            [text], [error] = item.blocks, item.errors
            wrong = self._lexicon.fold(text[error.start : error.end])
            text = item.corrected
            sentence = sentence_at(text, error.start)
            if " " in wrong or len(text[sentence]) > LONGEST_PASSAGE:
                continue
            words = read_text(self._lexicon, text[sentence])
            start = error.start - sentence.start
            is_word = (words.starts == start) & (words.ends == start + len(error.right))
            for at in np.flatnonzero(is_word & words.readable).tolist():
                if self._lexicon.index_of(wrong, words.folded[at]) is not None:
                    examples.append(self._example(words, {at: wrong}, rng))
                    if rng.random() < _CORRECTED_SHARE:
                        examples.append(self._example(words, {}, rng))
        return _batches(examples, rng)

    def _misspaced(self, words: Words, rng: random.Random) -> tuple[Words, list[tuple[int, int]]]:
        """The text with some clitics together or apart by mistake, and the spans of those."""
        lexicon, [text] = self._lexicon, words.texts
        swaps = [x for x in attached_clitics(lexicon, words, rng) if rng.random() < _ATTACHED_RATE]
        swaps += [x for x in detached_suffixes(lexicon, words) if rng.random() < _DETACHED_RATE]
        changed, spans, done = "", [], 0
        for first, last, wrong in sorted(swaps):
            if done <= words.starts[first]:
                changed += text[done : words.starts[first]] + wrong
                spans.append((len(changed) - len(wrong), len(changed)))
                done = words.ends[last]
        return read_text(lexicon, changed + text[done:]) if spans else words, spans

    def _diacritic_slips(self, words: Words, rng: random.Random) -> dict[int, str]:
        """Only those that leave a real word, since the lexicon shows the others."""
        lexicon = self._lexicon
        return {
            at: wrong
            for at, _, wrong in diacritic_slips(lexicon, words, rng)
            if lexicon.count_of(wrong) and rng.random() < _DIACRITIC_RATE
            if lexicon.index_of(wrong, words.folded[at]) is not None
        }

    def _vary(self, text: str, rng: random.Random) -> str:
        """Add what real files have and the corpus lacks: inline code, headings, lone sentences."""
        if rng.random() < 0.7:
            text, identifiers = _IDENTIFIER.subn(r"`\g<0>`", text)
            if identifiers or rng.random() < 0.03:
                text = re.sub(
                    r"(?<= )[a-z]{4,}(?=[ ,.])",
                    lambda word: f"`{word[0]}`" if rng.random() < 0.04 else word[0],
                    text,
                )
        chance = rng.random()
        if chance < 0.3:
            text = rng.choice(sentences(text))
        return heading(text, self._lexicon, rng) or text if chance < 0.12 else text

    def _example(
        self,
        words: Words,
        swaps: dict[int, str],
        rng: random.Random,
        mask_rate: float = 0,
        misspaced: Container[tuple[int, int]] = (),
    ) -> _Example:
        """The text as the linter shows it to the tagger, with the places that it checks.

        `misspaced` has the spans of the text whose spacing is wrong.
        """
        lexicon, [text] = self._lexicon, sentence_cased(words)
        starts, ends = words.starts.copy(), words.ends.copy()
        for at, wrong in swaps.items():
            start, end = starts[at], ends[at]
            text = text[:start] + lexicon.match_case(wrong, text[start:end]) + text[end:]
            starts[at + 1 :] += len(wrong) - (end - start)
            ends[at:] += len(wrong) - (end - start)
        pieces = self._tokenizer.of_text(text)
        example = _Example(list(pieces.ids))
        for at in np.flatnonzero(words.readable).tolist():
            word, places = words.folded[at], pieces.span(starts[at], ends[at])
            if at in swaps:
                example.words[places[0]] = Tagged(swaps[at])
                example.meant[places[0]] = lexicon.index_of(swaps[at], word) or 0
            elif mask_rate and rng.random() < mask_rate * min(len(word) / 4, 2):
                # The masked language model reveals a word from the left, one piece at a time.
                for place in places[rng.randrange(len(places)) :]:
                    example.hidden[place] = example.pieces[place]
                    example.pieces[place] = self._tokenizer.mask
            elif 0 <= words.ids[at] < lexicon.table_size:
                example.words[places[0]] = Tagged(word)
        for first, last, meant in find_respellings(lexicon, words):
            if swaps.keys().isdisjoint((first, last)):
                written, places = words.written(first, last), pieces.span(starts[last], ends[last])
                place, piece, _ = last_change(
                    self._tokenizer, lexicon, written, meant.spelling, places
                )
                word = words.folded[last]
                is_first = place in example.words and example.words[place].is_first
                if place not in example.hidden and place not in example.meant:
                    example.words[place] = Tagged(word, is_first, piece)
                    if (words.starts[first], words.ends[last]) in misspaced:
                        example.meant[place] = is_first * len(lexicon.lookalikes(word).ids)
        return example


def _batches(examples: list[_Example], rng: random.Random) -> list[Batch]:
    """Examples of much the same length go together, which wastes little on padding."""
    groups: list[list[_Example]] = []
    for example in sorted(examples, key=lambda example: len(example.pieces)):
        if not groups or (len(groups[-1]) + 1) * len(example.pieces) > _BATCH_PIECES:
            groups.append([])
        groups[-1].append(example)
    rng.shuffle(groups)
    return list(map(_batch, groups))


def _batch(examples: list[_Example]) -> Batch:
    shape = (4, len(examples), len(examples[-1].pieces))
    pieces, words, meant, hidden = grids = np.full(shape, NO_WORD)
    tagged: list[Tagged] = []
    for row, example in enumerate(examples):
        pieces[row, : len(example.pieces)] = example.pieces
        words[row, list(example.words)] = len(tagged) + np.arange(len(example.words))
        tagged += example.words.values()
        for grid, cells in ((meant, example.meant), (hidden, example.hidden)):
            grid[row, list(cells)] = list(cells.values())
    ids, *labels = torch.from_numpy(grids)
    return Batch._make([ids.clamp(min=0), ids != NO_WORD, *labels, tagged])
