"""The Turkish root space: the English one, projected and blended with the corpus."""

import numpy as np

from osimlint.lab.train.recipe import BuildContext
from osimlint.lab.train.space.blend import blend
from osimlint.lab.train.space.corpus import number_corpus
from osimlint.lab.train.space.geometry import confidence
from osimlint.lab.train.space.phrases import PhraseEncoder
from osimlint.lab.train.space.ppmi import ppmi_matrix
from osimlint.lab.train.space.projection import project_vectors
from osimlint.lab.train.space.shipped import save_space
from osimlint.lab.train.space.suffixes import back_off, learn_suffixes, save_suffixes
from osimlint.languages.morphology import load_analyser, load_lexicon
from osimlint.languages.tr.morphology.affixes import BOUND_ROOTS, LOAN_SUFFIXES
from osimlint.languages.tr.morphology.letters import capitalise
from osimlint.languages.tr.morphology.names import NAMES_FILE
from osimlint.languages.tr.recipe.headwords import choose_headwords
from osimlint.model.space import unit_rows

_ENCODER = "sentence-transformers/LaBSE"
# "For …" tells the encoder which language it reads. Alone, `kan` (blood) is taken to mean "can".
_FRAME = "{} için"
# For a word of one piece. The encoder goes by the spelling of a rare word of many pieces.
_HALF_CONFIDENCE_USES = 12
# Those that make nouns and adjectives, and that no inflection shares a name with, as -mA does.
_NATIVE_SUFFIXES = ("lHk", "CH", "lH", "sHz", "sAl", "CHk", "HmsH", "yHcH")
_DERIVATIONAL = {*_NATIVE_SUFFIXES, *LOAN_SUFFIXES, *BOUND_ROOTS}


def build_space(context: BuildContext) -> None:
    lexicon, analyser = load_lexicon(context.out, "tr"), load_analyser(context.out, "tr")
    encoder = PhraseEncoder(context.sentence_encoder or _ENCODER, context.work)
    names = set((context.out / NAMES_FILE).read_text(encoding="utf-8").split()) - set(lexicon.words)
    # A file that is named again weighs more, but gives no more reason to trust a word's vector.
    once = number_corpus(list(dict.fromkeys(context.shards)), context.work)
    headwords = choose_headwords(lexicon, names, once, analyser)
    weighted = number_corpus(context.shards, context.work)
    ppmi = ppmi_matrix(weighted, headwords.row_of_spelling, len(headwords.names))

    stems = len(lexicon.words)
    # A third of the rows are names. The centre and the dimensions are to suit the stems.
    is_stem = (np.arange(len(headwords.names)) < stems).astype(np.float32)[:, None]
    frequencies = np.concatenate([lexicon.counts, headwords.counts[stems:] + 1])
    written = (capitalise(word) if word in names else word for word in headwords.names)
    encoded = encoder.encode(list(map(_FRAME.format, written)))
    projected = project_vectors(unit_rows(encoded.vectors), encoder, is_stem)
    confidences = confidence(frequencies, _HALF_CONFIDENCE_USES * encoded.sizes**2)
    vectors = blend(confidences * projected, ppmi, headwords, frequencies, is_stem, context.seed)

    suffixes = [analyser.analyse(word).suffixes for word in headwords.names]
    learned = learn_suffixes(vectors, suffixes, confidences * is_stem, _DERIVATIONAL)
    save_suffixes(context.out, learned)
    vectors = back_off(vectors, suffixes, confidences, learned)
    save_space(context.out, lexicon.words, headwords, vectors)
