"""Cuts a multilingual encoder's vocabulary down to the pieces of one language."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path

from tokenizers import Tokenizer
from torch import nn

from osimlint.lab.train.networks.encoder import Encoder

_MOST_PIECES = 20_000
_LAST_LATIN = "\u024f"


def cut_tokenizer(source: Path, texts: Sequence[str], out: Path) -> list[int] | None:
    """Keep the pieces that the texts use most. Return their old ids, or None if all are kept.

    Only a unigram model, as multilingual encoders have, can lose pieces and still spell the rest.
    """
    spec = json.loads(source.read_bytes())
    if spec["model"].get("type", "Unigram") != "Unigram" or "merges" in spec["model"]:
        out.write_bytes(source.read_bytes())
        return None
    vocabulary, tokenizer = spec["model"]["vocab"], Tokenizer.from_file(source).compile()
    uses = Counter(chain.from_iterable(tokenizer.encode(text).ids for text in texts))
    needed = {token["id"] for token in spec["added_tokens"]} | {
        at for at, (piece, _) in enumerate(vocabulary) if len(piece) == 1 and _is_basic(piece)
    }
    kept = sorted(needed | {piece for piece, _ in uses.most_common(_MOST_PIECES)})
    spec["model"]["vocab"] = [vocabulary[at] for at in kept]
    spec["model"]["unk_id"] = kept.index(spec["model"]["unk_id"])
    for token in spec["added_tokens"]:
        token["id"] = kept.index(token["id"])
    # The original puts a space before every text, even one that follows a quotation mark.
    spaces = {"type": "Metaspace", "replacement": "▁", "prepend_scheme": "never", "split": True}
    spec["pre_tokenizer"] = spec["decoder"] = spaces
    Tokenizer.from_str(json.dumps(spec)).save(out, pretty=False)
    return kept


def keep_pieces(encoder: Encoder, kept: Sequence[int]) -> None:
    encoder.pieces = nn.Parameter(encoder.pieces[list(kept)], requires_grad=False)
    encoder.piece_bias = nn.Parameter(encoder.piece_bias[list(kept)], requires_grad=False)
    encoder.shape = replace(encoder.shape, pieces=len(kept))


def _is_basic(character: str) -> bool:
    return character <= _LAST_LATIN or character in "▁–—…•€₺"
