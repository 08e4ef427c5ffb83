"""Cuts a large pretrained encoder down to one language's pieces and to fewer layers."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn import functional
from tqdm import tqdm

from osimlint.lab.train.encoder import Encoder
from osimlint.lab.train.examples import NO_WORD, Batch

_MOST_PIECES = 22_000
_LAST_LATIN = "\u024f"


def cut_tokenizer(source: Path, texts: Sequence[str], out: Path) -> list[int] | None:
    """Keep the pieces that the texts use most. Return their old ids, or None if all are kept.

    Only a unigram model, as multilingual encoders have, can lose pieces and still spell the rest.
    """
    spec = json.loads(source.read_bytes())
    if spec["model"].get("type", "Unigram") != "Unigram" or "merges" in spec["model"]:
        out.write_bytes(source.read_bytes())
        return None
    vocabulary, tokenizer = spec["model"]["vocab"], Tokenizer.from_file(str(source))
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
    Tokenizer.from_str(json.dumps(spec)).save(str(out), pretty=False)
    return kept


def keep_pieces(encoder: Encoder, kept: Sequence[int]) -> None:
    encoder.pieces = nn.Parameter(encoder.pieces[list(kept)], requires_grad=False)
    encoder.piece_bias = nn.Parameter(encoder.piece_bias[list(kept)], requires_grad=False)
    encoder.shape = replace(encoder.shape, pieces=len(kept))


@torch.no_grad()
def keep_layers(encoder: Encoder, samples: Sequence[Batch], count: int) -> None:
    """Drop, one at a time, the layer without which masked words are still guessed best."""
    for _ in tqdm(range(encoder.shape.layers - count), desc="dropping layers"):
        with torch.autocast("cpu", torch.bfloat16):
            losses = sum(_losses_without_each(encoder, batch) for batch in samples)
        del encoder.layers[int(torch.as_tensor(losses).argmin())]
        encoder.shape = replace(encoder.shape, layers=len(encoder.layers))


def _losses_without_each(encoder: Encoder, batch: Batch) -> Tensor:
    masks, losses = batch.hidden != NO_WORD, []
    below = encoder.embed(batch.pieces)
    for at, skipped in enumerate(encoder.layers):
        states = below
        for layer in encoder.layers[at + 1 :]:
            states = layer(states, states, batch.visible)
        fills = (encoder.queries(states[masks]) @ encoder.pieces.T).float() + encoder.piece_bias
        losses.append(functional.cross_entropy(fills, batch.hidden[masks], reduction="sum"))
        below = skipped(below, below, batch.visible)
    return torch.stack(losses)


def _is_basic(character: str) -> bool:
    return character <= _LAST_LATIN or character in "▁–—…•€₺"
