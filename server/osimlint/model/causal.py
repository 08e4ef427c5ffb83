"""A causal language model, which scores each alternative and then the few tokens after it."""

from collections.abc import Sequence
from functools import lru_cache, partial

import numpy as np
from numpy.typing import NDArray
from tokenizers import CompiledTokenizer

from osimlint.model.graph import MASKED, Graph
from osimlint.model.language_model import REMEMBERED, Tokens
from osimlint.model.tokenizers import encode_literally

GRAPH = "language-model.onnx"
POSITIONS = 128
# Probabilities are taken among these first tokens and those asked for. That leaves out a tenth of
# the mass, and saves a third of the time.
COMMON_TOKENS = 16_384
# Half as much context costs up to four points of content errors, and twice as much gains none.
_BEFORE, _AFTER = 26, 7
_LONGEST_ALTERNATIVE = POSITIONS - _BEFORE - _AFTER - 1
_SHARED = -1


class CausalLanguageModel:
    def __init__(self, graph: Graph, tokenizer: CompiledTokenizer) -> None:
        self._graph = graph
        self._tokens = partial(encode_literally, tokenizer)
        self._remembered = lru_cache(REMEMBERED)(self._score)

    def log_likelihoods(
        self, before: str, alternatives: Sequence[str], after: str
    ) -> NDArray[np.float64]:
        """The parts are the alternative's own, and that of the text after it."""
        space = " " * before.endswith(" ")
        shared = self._tokens("\n" + before.removesuffix(" "))[-_BEFORE:]
        following = self._tokens(after + "\n")[:_AFTER]
        words = (self._tokens(space + text)[:_LONGEST_ALTERNATIVE] for text in alternatives)
        return self._remembered(*map(tuple, (shared, following, *words)))

    def _score(self, shared: Tokens, following: Tokens, *words: Tokens) -> NDArray[np.float64]:
        """All go in one run: each sees the text before it, and none of the others."""
        tokens, positions = list(shared), list(range(len(shared)))
        branches = [_SHARED] * len(shared)
        wanted: list[tuple[int, int]] = []  # A token, after which of those from the last shared on.
        parts: list[int] = []
        for number, own in enumerate(words):
            branch, first = own + following, len(tokens) - len(shared) + 1
            wanted += zip([0, *range(first, first + len(branch) - 1)], branch, strict=True)
            parts += [2 * number] * len(own) + [2 * number + 1] * len(following)
            tokens += branch[:-1]
            positions += range(len(shared), len(shared) + len(branch) - 1)
            branches += [number] * (len(branch) - 1)
        owners = np.array(branches)
        visible = np.tril((owners == owners[:, None]) | (owners == _SHARED))
        rows, ids = np.array(wanted).T
        distinct, columns = np.unique(ids, return_inverse=True)
        logits, normalisers = self._graph.run(
            {
                "tokens": np.array(tokens),
                # The graph holds the start token, which every other sees.
                "positions": np.array([positions]) + 1,
                "mask": np.pad(MASKED * ~visible, [(0, 0), (1, 0)]),
                "picked": np.arange(len(shared) - 1, len(tokens)),
                "wanted": distinct,
            }
        )
        rare = logits[:, distinct >= COMMON_TOKENS]
        normalisers = np.logaddexp.reduce(np.column_stack([normalisers, rare]), axis=1)
        found = logits[rows, columns] - normalisers[rows]
        return np.bincount(parts, found).astype(np.float64).reshape(-1, 2)
