"""Gives short texts the vectors of a multilingual BERT that pools at its first token, as LaBSE."""

import hashlib
import json
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.torch import load_file
from tokenizers import Tokenizer, Truncation
from torch import Tensor, nn
from tqdm import tqdm

from osimlint.errors import OsimlintError
from osimlint.lab.train.networks.encoder import LAYER_NAMES, Layer, Shape, padded_attention
from osimlint.lab.train.networks.precision import mixed_precision
from osimlint.lab.train.networks.pretrained import fetch_pretrained
from osimlint.lab.train.space.corpus import file_digest, save_finished

_BATCH_PIECES = 1024
_MOST_PIECES = 32


class Encoded(NamedTuple):
    vectors: NDArray[np.float16]
    sizes: NDArray[np.int64]
    """How many pieces the first word of each text is cut into."""


class PhraseEncoder:
    """`work` keeps the vectors of each list of texts, since they take minutes."""

    def __init__(self, name: str, work: Path) -> None:
        self._name, self._work = name, work
        self._folder = fetch_pretrained(name)
        files = ("config.json", "model.safetensors", "tokenizer.json")
        self._digests = [file_digest(self._folder / file) for file in files]

    def encode(self, texts: Sequence[str]) -> Encoded:
        key = hashlib.sha256("\n".join([*self._digests, *texts]).encode()).hexdigest()[:16]
        saved = self._work / f"phrases-{key}.npz"
        if not saved.exists():
            save_finished(saved, **self._run(texts)._asdict())
        with np.load(saved) as arrays:
            return Encoded(**arrays)

    @torch.no_grad()
    def _run(self, texts: Sequence[str]) -> Encoded:
        network = self._network
        tokenizer = Tokenizer.from_file(self._folder / "tokenizer.json").compile()
        encodings = tokenizer.encode_batch(texts, padding=None, truncation=Truncation(_MOST_PIECES))
        by_length = defaultdict(list)  # Texts of one length need no padding.
        for at, encoding in enumerate(encodings):
            by_length[len(encoding)].append(at)
        batches = [
            group[start : start + _BATCH_PIECES // length]
            for length, group in by_length.items()
            for start in range(0, len(group), _BATCH_PIECES // length)
        ]
        vectors = np.zeros((len(texts), network.width), np.float16)
        with mixed_precision():
            for batch in tqdm(batches, desc="space: encoding words", mininterval=1):
                pieces = torch.tensor([encodings[at].ids for at in batch])
                vectors[batch] = network(pieces).float().numpy()
        heads = [re.split(r"(?<=.)\W", text)[0] for text in texts]
        encodings = tokenizer.encode_batch(heads, add_special_tokens=False, padding=None)
        return Encoded(vectors, np.array(list(map(len, encodings))))

    @cached_property
    def _network(self) -> _Bert:
        try:
            config = json.loads((self._folder / "config.json").read_bytes())
            return _Bert(config, load_file(self._folder / "model.safetensors"))
        except (KeyError, ValueError, RuntimeError, SafetensorError) as error:
            raise OsimlintError(
                f"{self._name} is not a BERT sentence encoder in the layout of LaBSE ({error})"
            ) from error


class _Bert:
    def __init__(self, config: Mapping[str, int], saved: Mapping[str, Tensor]) -> None:
        self.width = config["hidden_size"]
        self._pieces = saved["embeddings.word_embeddings.weight"]
        self._positions = (
            saved["embeddings.position_embeddings.weight"]
            + saved["embeddings.token_type_embeddings.weight"][0]
        )
        shape = Shape(
            pieces=len(self._pieces),
            positions=len(self._positions),
            width=self.width,
            heads=config["num_attention_heads"],
            layers=config["num_hidden_layers"],
            norm_epsilon=config["layer_norm_eps"],
        )
        parts = ("weight", "bias")
        self._norm = nn.LayerNorm(shape.width, shape.norm_epsilon)
        self._norm.load_state_dict({part: saved[f"embeddings.LayerNorm.{part}"] for part in parts})
        self._layers = [
            Layer(shape, shape.width, config["intermediate_size"], 0) for _ in range(shape.layers)
        ]
        for at, layer in enumerate(self._layers):
            state = {
                f"{ours}.{part}": torch.cat(
                    [saved[f"encoder.layer.{at}.{n}.{part}"] for n in names]
                )
                for ours, names in LAYER_NAMES.items()
                for part in parts
            }
            layer.load_state_dict(state)

    def __call__(self, pieces: Tensor) -> Tensor:
        states = self._norm(self._pieces[pieces] + self._positions[: pieces.shape[1]])
        attention = padded_attention(torch.ones_like(pieces, dtype=torch.bool))
        for layer in self._layers[:-1]:
            states = layer(states, states, attention)
        return torch.as_tensor(self._layers[-1](states[:, :1], states, attention)[:, 0])
