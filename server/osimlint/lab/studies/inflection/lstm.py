"""A character LSTM that gives a word several classes at once."""

from collections.abc import Hashable, Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

_LETTERS = 12  # Of a word's end, where inflection shows.
_EMBEDDING = 32
_HIDDEN = 96
_BATCH = 128
_LEARNING_RATE = 0.01
_WEIGHT_DECAY = 0.1
_DROPOUT = 0.2
_MOST_STEM_LETTERS = 3
_UNMIXED_USES = 2  # Of each stem in an epoch.
_BLANK = 0  # For padding, and for a letter that training never saw.
_NO_CLASS = -100  # torch's cross entropy skips it.
_GUESSES = 5

Guess = dict[Any, float]
"""The likeliest classes, with their probabilities."""


class Examples(NamedTuple):
    words: Sequence[str]
    suffix_lengths: Sequence[int]
    stem_uses: Sequence[int]
    """How many of the words have each word's stem."""
    labels: Sequence[Sequence[Hashable]]
    """A list for each task, with each word's class or an empty string."""


class CharacterLstm(nn.Module):
    def __init__(self, examples: Examples, epochs: int, seed: int) -> None:
        super().__init__()
        torch.manual_seed(seed)
        letters = sorted(set(chain.from_iterable(examples.words)))
        self._letter_ids = {letter: at for at, letter in enumerate(letters, start=_BLANK + 1)}
        self._classes = [list(dict.fromkeys(filter(None, task))) for task in examples.labels]
        self.embedding = nn.Embedding(1 + len(letters), _EMBEDDING)
        self.lstm = nn.LSTM(_EMBEDDING, _HIDDEN, batch_first=True)
        self.dropout = nn.Dropout(_DROPOUT)
        self.heads = nn.ModuleList(nn.Linear(_HIDDEN, len(each)) for each in self._classes)
        self._fit(examples, epochs)
        self.eval()

    def forward(self, letters: Tensor) -> Tensor:
        states: Tensor = self.lstm(self.embedding(letters))[0]
        return states[:, -1]

    @torch.no_grad()
    def states(self, words: Sequence[str]) -> NDArray[np.float32]:
        return np.asarray(self(self._encode(words)))

    @torch.no_grad()
    def guess(self, words: Sequence[str]) -> list[list[Guess]]:
        """Return a list for each task, with a guess for each word."""
        states = self(self._encode(words))
        guesses = []
        for head, classes in zip(self.heads, self._classes, strict=True):
            shares, ids = head(states).softmax(dim=1).topk(min(_GUESSES, len(classes)))
            best = zip(ids.tolist(), shares.tolist(), strict=True)
            guesses.append([{classes[at]: p for at, p in zip(*each, strict=True)} for each in best])
        return guesses

    def _fit(self, examples: Examples, epochs: int) -> None:
        letters, targets = self._encode(examples.words), self._class_ids(examples.labels)
        lengths, uses = torch.tensor(examples.suffix_lengths), torch.tensor(examples.stem_uses)
        orders = (torch.randperm(len(letters)) for _ in range(epochs))
        batches = [rows for order in orders for rows in torch.split(order, _BATCH)]
        optimiser = torch.optim.AdamW(self.parameters(), weight_decay=_WEIGHT_DECAY)
        schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, _LEARNING_RATE, len(batches))
        for rows in batches:
            states = self.dropout(self(_with_stems_mixed(letters[rows], lengths[rows], uses[rows])))
            losses = [
                cross_entropy(head(states), target, reduction="sum") / len(rows)
                for head, target in zip(self.heads, targets[:, rows], strict=True)
            ]
            optimiser.zero_grad()
            torch.autograd.backward(losses)
            optimiser.step()
            schedule.step()

    def _encode(self, words: Sequence[str]) -> Tensor:
        ids = [[self._letter_ids.get(letter, _BLANK) for letter in word] for word in words]
        return torch.tensor([([_BLANK] * _LETTERS + word)[-_LETTERS:] for word in ids])

    def _class_ids(self, labels: Sequence[Sequence[Hashable]]) -> Tensor:
        ids = [{label: at for at, label in enumerate(classes)} for classes in self._classes]
        tasks = zip(ids, labels, strict=True)
        return torch.tensor([[known.get(one, _NO_CLASS) for one in task] for known, task in tasks])


def _with_stems_mixed(letters: Tensor, suffix_lengths: Tensor, stem_uses: Tensor) -> Tensor:
    """Start words as others start, or the network learns by heart the stems that it often sees."""
    kept = suffix_lengths + torch.randint(1, _MOST_STEM_LETTERS + 1, suffix_lengths.shape)
    is_start = torch.arange(_LETTERS) < (_LETTERS - kept)[:, None]
    is_mixed = torch.rand(len(letters)) * stem_uses > _UNMIXED_USES
    return torch.where(is_start & is_mixed[:, None], letters.roll(1, dims=0), letters)
