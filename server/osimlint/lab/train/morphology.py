"""The morphology stage: compiles the table that the English analyser reads."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path

from nltk.corpus.reader.wordnet import WordNetCorpusReader
from tqdm import tqdm

from osimlint.errors import OsimlintError
from osimlint.lab.train.morphology_senses import SenseIndex
from osimlint.lab.train.morphology_steps import StepChooser
from osimlint.lexicon.morphology.en.analyser import (
    CLOSES_COMPOUNDS,
    OPENS_COMPOUNDS,
    TABLE_FILE,
    fold,
    inflected_classes,
)
from osimlint.lexicon.morphology.en.steps import Step
from osimlint.lexicon.morphology.sorted_table import write_table

# A word may be half of an unseen compound once it is that half of this many listed ones.
_COMPOUNDS_TO_BE_PRODUCTIVE = 2


def compile_morphology(
    out: Path, wordnet: WordNetCorpusReader, vocabulary: Mapping[str, int]
) -> None:
    """Write the analyser's table for the dictionary words, given with their corpus counts."""
    counts: dict[str, int] = {}
    for word, count in vocabulary.items():
        if (folded := fold(word)).isalpha():
            counts[folded] = max(count, counts.get(folded, 0))
    if not counts:
        raise OsimlintError("the vocabulary holds no words; check the word lists")
    senses = SenseIndex(wordnet)
    steps = _choose_steps(StepChooser(senses, counts), counts)
    compounds = [step.bases for step in steps.values() if len(step.bases) == 2 and not step.bound]
    halves = {
        OPENS_COMPOUNDS: Counter(first for first, _ in compounds),
        CLOSES_COMPOUNDS: Counter(last for _, last in compounds),
    }

    def row(word: str) -> tuple[str, str]:
        marks = (mark for mark, seen in halves.items() if seen[word] >= _COMPOUNDS_TO_BE_PRODUCTIVE)
        return _classes(word, senses, steps) + "".join(marks), str(steps.get(word, ""))

    out.mkdir(parents=True, exist_ok=True)
    write_table(out / TABLE_FILE, {word: row(word) for word in counts})


def _choose_steps(chooser: StepChooser, counts: Mapping[str, int]) -> dict[str, Step]:
    """Give each word its best step that does not lead back to it."""
    steps: dict[str, Step] = {}

    def leads_to(step: Step, word: str) -> bool:
        bases = (base for base in step.bases if base not in step.bound)
        return any(
            base == word or (base in steps and leads_to(steps[base], word)) for base in bases
        )

    # Long and rare words choose first, so that of two candidates the short, common one is the root.
    order = sorted(counts, key=lambda word: (-len(word), counts[word], word))
    for word in tqdm(order, desc="morphology", unit="word", mininterval=1):
        if step := next((s for s in chooser.candidates(word) if not leads_to(s, word)), None):
            steps[word] = step
    return steps


def _classes(word: str, senses: SenseIndex, steps: Mapping[str, Step]) -> str:
    if classes := senses.of(word).classes:
        return classes
    step = steps.get(word)
    if step and step.inflects:
        return inflected_classes(step.suffix)
    # What WordNet lacks is a function word if it is short, and otherwise mostly a noun or verb.
    return "nv" if len(word) > 3 else ""
