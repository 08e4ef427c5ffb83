"""Decides which Turkish words get a row of the root space, and which forms count for each."""

from collections.abc import Set

import numpy as np
from tqdm import tqdm
from wordfreq import get_frequency_dict

from osimlint.lab.train.space.corpus import NumberedCorpus
from osimlint.lab.train.space.headwords import Headwords
from osimlint.languages.morphology import Analyser
from osimlint.languages.tr.recipe.dictionary import WORD
from osimlint.lexicon.words import UNKNOWN, Lexicon

_MOST_ROWS = 67_000  # With 100 bytes a row, this keeps the space's files under 8 MB.
_FEWEST_USES = 5  # For a word that neither the lexicon nor the list of names has.


def choose_headwords(
    lexicon: Lexicon, names: Set[str], corpus: NumberedCorpus, analyser: Analyser
) -> Headwords:
    """The lexicon's stems come first, then their roots, then names and other common words."""
    folded = list(map(analyser.fold, corpus.spellings))
    headword_of = {}
    for form in tqdm(dict.fromkeys(folded), desc="space: analysing", unit="word", mininterval=1):
        # As the linter looks it up, so that a stem's vector suits the forms that it will serve.
        word_id = lexicon.id_of(form)
        headword_of[form] = form.partition("'")[0] if word_id == UNKNOWN else lexicon.words[word_id]
    tokens = [headword_of[form] for form in folded]
    uses = corpus.uses(tokens)

    roots = {word: analyser.analyse(word).roots for word in lexicon.words}
    # A verb is listed as its infinitive, but an unlisted word is composed from bare roots.
    roots |= {root: (root,) for own in roots.values() for root in own if root not in roots}
    common = {
        word for word, count in uses.items() if count >= _FEWEST_USES and WORD.fullmatch(word)
    }
    # Most names are of villages that no text mentions, and their vectors would be noise.
    mentioned = uses.keys() | {
        analyser.fold(word).partition("'")[0] for word in get_frequency_dict("tr")
    }
    others = mentioned.intersection(names) | common
    for word in sorted(others - roots.keys(), key=lambda word: (-uses[word], word)):
        if len(roots) < _MOST_ROWS and (analysis := analyser.analyse(word)).headword == word:
            roots[word] = analysis.roots

    rows = {word: row for row, word in enumerate(roots)}
    counts = np.array([uses[word] for word in rows], np.int64)
    row_of_spelling = np.array([rows.get(word, -1) for word in tokens], np.int32)
    return Headwords(list(rows), list(roots.values()), counts, rows, row_of_spelling)
