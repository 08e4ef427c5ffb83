"""Turns clean passages into batches for the tagger, with errors to find and masks to fill."""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count

import numpy as np
import torch
from torch import Tensor

from osimlint.detect.pieces import PieceMaker
from osimlint.lab.train.error_model import ErrorModel
from osimlint.lexicon.search import MOST_LOOKALIKES
from osimlint.lexicon.words import Lexicon
from osimlint.prose.words import SENTENCE_END, find_words, fold

_SWAP_RATES = (0.04, 0.1, 0.1, 0.16)  # Varied, so that one error says nothing about the next.
_MASK_RATE = 0.03
_BATCH_PIECES = 2000
_PASSAGES_SORTED_TOGETHER = 3000
_IDENTIFIER = re.compile(r"(?<!\S)(?=\S*(?:_|\w\.\w\w|\(\)|[a-z][A-Z]|/\w+/))[\w./()-]*[\w)]")
NO_WORD = -1


@dataclass
class _Example:
    pieces: list[int]
    words: dict[int, int] = field(default_factory=dict)  # Place of the first piece -> word id.
    meant: dict[int, int] = field(default_factory=dict)
    hidden: dict[int, int] = field(default_factory=dict)  # Place of a mask -> the piece under it.


@dataclass(frozen=True)
class Batch:
    """Tensors of passages by pieces. The last three hold NO_WORD where they do not apply."""

    pieces: Tensor
    visible: Tensor
    words: Tensor
    meant: Tensor
    hidden: Tensor


class Examples:
    def __init__(
        self, passages: Sequence[str], lexicon: Lexicon, piece_maker: PieceMaker, seed: int
    ) -> None:
        self._passages = passages
        self._lexicon = lexicon
        self._piece_maker = piece_maker
        self._errors = ErrorModel(lexicon)
        self._seed = seed

    def rounds(self, first: int) -> Iterator[list[Batch]]:
        """Yield the batches in rounds, each of which depends on the seed and its number alone."""
        for number in count(first):
            rng = random.Random(f"{self._seed} {number}")
            size = min(_PASSAGES_SORTED_TOGETHER, len(self._passages))
            texts = (
                self._passages[(number * size + at) % len(self._passages)] for at in range(size)
            )
            examples = [self._example(self._vary(text, rng), rng) for text in texts]
            examples.sort(key=lambda example: len(example.pieces))
            groups: list[list[_Example]] = [[]]
            for example in examples:
                if groups[-1] and (len(groups[-1]) + 1) * len(example.pieces) > _BATCH_PIECES:
                    groups.append([])
                groups[-1].append(example)
            rng.shuffle(groups)
            yield [_batch(group) for group in groups]

    @staticmethod
    def _vary(text: str, rng: random.Random) -> str:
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
            starts = [0, *(end.end() for end in SENTENCE_END.finditer(text)), len(text)]
            at = rng.randrange(len(starts) - 1)
            text = text[starts[at] : starts[at + 1]].strip()
        if chance < 0.12:
            chunks = text.split()
            start = rng.randrange(len(chunks))
            text = " ".join(chunks[start : start + rng.randint(1, 8)]).strip(".,;:")
            if rng.random() < 0.75:
                text = text[:1].upper() + text[1:]
        return text

    def _example(self, clean: str, rng: random.Random) -> _Example:
        text, swaps = self._errors.corrupt(clean, find_words(clean), rng.choice(_SWAP_RATES), rng)
        meant = {swap.start: swap.meant for swap in swaps}
        pieces = self._piece_maker.of_text(text)
        example = _Example(list(pieces.ids))
        for word in find_words(text):
            word_id = self._lexicon.ids.get(fold(word.text), self._lexicon.table_size)
            if word_id >= self._lexicon.table_size or not word.is_common:
                continue
            places = pieces.span(word.start, word.end)
            if word.start in meant:
                example.words[places[0]], example.meant[places[0]] = word_id, meant[word.start]
            elif rng.random() < _MASK_RATE * min(len(word.text) / 4, 2):
                # The second look reveals a word from the left, one piece at a time.
                for place in places[rng.randrange(len(places)) :]:
                    example.hidden[place] = example.pieces[place]
                    example.pieces[place] = self._piece_maker.mask
            else:
                example.words[places[0]] = word_id
        return example


def lookalike_matrix(lexicon: Lexicon) -> tuple[Tensor, Tensor]:
    """The table's ids and slips as rectangles, padded with NO_WORD."""
    filled = np.arange(MOST_LOOKALIKES) < np.diff(lexicon.table_offsets)[:, None]
    ids = np.full(filled.shape, NO_WORD, dtype=np.int32)
    slips = np.zeros(filled.shape, dtype=np.int32)
    ids[filled], slips[filled] = lexicon.table
    return torch.from_numpy(ids), torch.from_numpy(slips)


def _batch(examples: list[_Example]) -> Batch:
    shape = (4, len(examples), len(examples[-1].pieces))
    pieces, words, meant, hidden = grids = np.full(shape, NO_WORD)
    for row, example in enumerate(examples):
        pieces[row, : len(example.pieces)] = example.pieces
        for grid, cells in (
            (words, example.words),
            (meant, example.meant),
            (hidden, example.hidden),
        ):
            grid[row, list(cells)] = list(cells.values())
    tensors = torch.from_numpy(grids)
    return Batch(tensors[0].clamp(min=0), tensors[0] != NO_WORD, *tensors[1:])
