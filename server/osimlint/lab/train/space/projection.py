"""Places another language's words in the English root space, by way of a multilingual encoder."""

import numpy as np
import torch
from sklearn.linear_model import Ridge

from osimlint.lab.train.networks.precision import mixed_precision
from osimlint.lab.train.space.geometry import Vectors, centred
from osimlint.lab.train.space.phrases import PhraseEncoder
from osimlint.languages.morphology import load_analyser
from osimlint.model.packs import pack_folder
from osimlint.model.space import WORDS_FILE, RootSpace, unit_rows

_COMMONEST_WORDS = 36_000  # About 22,000 are headwords. The encoder hardly knows rarer ones.
_TRANSLATIONS = 10
_TEMPERATURE = 0.05  # A translation whose cosine is lower by this much counts 1/e as much.
_RIDGE = 5
_ROWS_AT_ONCE = 2000


def project_vectors(encoded: Vectors, encoder: PhraseEncoder, weights: Vectors) -> Vectors:
    """Return a unit row for each of the encoder's. `weights` says which rows set the centre."""
    words, vectors = _english_headwords()
    alike = np.ones((len(words), 1), np.float32)
    # Centring each language by itself removes the part that only says which language it is.
    ours, theirs = centred(encoded, weights), centred(encoder.encode(words).vectors, alike)
    vectors = centred(vectors, alike)
    # Translations are sharp where English has the word. A linear map also serves where it has not.
    mapped = Ridge(_RIDGE, fit_intercept=False).fit(theirs, vectors).predict(ours)
    translated = _translated(ours, theirs, vectors)
    return unit_rows(centred(mapped, weights) + centred(translated, weights))


def _english_headwords() -> tuple[list[str], Vectors]:
    folder = pack_folder("en")
    analyser = load_analyser(folder, "en")
    common = (folder / WORDS_FILE).read_text(encoding="utf-8").split()[:_COMMONEST_WORDS]
    words = [word for word in common if word.isalpha() and analyser.analyse(word).headword == word]
    return words, RootSpace.load(folder, analyser).vectors(words)


def _translated(ours: Vectors, theirs: Vectors, vectors: Vectors) -> Vectors:
    """For each of our rows, a blend of the `vectors` of the nearest of theirs."""
    keys, values = torch.from_numpy(theirs).T, torch.from_numpy(vectors)
    blends = []
    for rows in torch.from_numpy(ours).split(_ROWS_AT_ONCE):  # type: ignore[no-untyped-call]
        with mixed_precision():
            cosines, nearest = (rows @ keys).float().topk(_TRANSLATIONS)
        blends.append(((cosines / _TEMPERATURE).softmax(1)[..., None] * values[nearest]).sum(1))
    return torch.cat(blends).numpy()
