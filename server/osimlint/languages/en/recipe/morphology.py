"""The morphology stage: compiles the table that the English analyser reads."""

from collections import Counter
from collections.abc import Container, Mapping
from pathlib import Path

from nltk.corpus.reader.wordnet import WordNetCorpusReader
from tqdm import tqdm

from osimlint.errors import OsimlintError
from osimlint.languages.en.morphology.analyser import (
    CLOSES_COMPOUNDS,
    OPENS_COMPOUNDS,
    TABLE_FILE,
    fold,
    inflected_classes,
)
from osimlint.languages.en.morphology.steps import Step
from osimlint.languages.en.recipe.senses import SenseIndex
from osimlint.languages.en.recipe.steps import StepChooser
from osimlint.languages.morphology.sorted_table import write_table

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
    # WordNet adds names and technical terms, of which only those with a step are worth a row.
    # Taking those that start as some listed word does keeps a small model small.
    starts = {word[:3] for word in counts}
    names = filter(str.isalpha, wordnet.all_lemma_names())
    others = {name for name in names if name[:3] in starts} - counts.keys()
    steps = _choose_steps(senses, counts, others)
    halves = dict(zip((OPENS_COMPOUNDS, CLOSES_COMPOUNDS), _halves(steps, counts), strict=True))

    def row(word: str) -> tuple[str, str]:
        marks = (mark for mark, seen in halves.items() if seen[word] >= _COMPOUNDS_TO_BE_PRODUCTIVE)
        return _classes(word, senses, steps) + "".join(marks), str(steps.get(word, ""))

    out.mkdir(parents=True, exist_ok=True)
    write_table(out / TABLE_FILE, {word: row(word) for word in counts | steps})


def _choose_steps(
    senses: SenseIndex, counts: Mapping[str, int], others: set[str]
) -> dict[str, Step]:
    """Give each word its best step that does not lead back to it."""
    every_count = dict.fromkeys(others, 0) | dict(counts)
    # Only the others may rest on one another, or herring would come from Herr.
    narrow, wide = StepChooser(senses, counts), StepChooser(senses, every_count)
    steps: dict[str, Step] = {}

    def free_bases(step: Step) -> list[str]:
        return [base for base in step.bases if base not in step.bound]

    def leads_to(step: Step, word: str) -> bool:
        bases = free_bases(step)
        return word in bases or any(leads_to(steps[base], word) for base in bases if base in steps)

    def is_meant(base: str, word: str) -> bool:
        """So many short strings are names of something that they match by chance."""
        return base in counts or (len(base) > 3 and wide.mentions(word, base)) or len(base) > 7

    def choose(word: str, candidates: list[Step]) -> None:
        for step in candidates:
            if all(is_meant(base, word) for base in free_bases(step)) and not leads_to(step, word):
                steps[word] = step
                return

    # Long and rare words choose first, so that of two candidates the short, common one is the root.
    order = sorted(every_count, key=lambda word: (-len(word), every_count[word], word))
    for word in tqdm(order, desc="morphology", unit="word", mininterval=1):
        choose(word, (narrow if word in counts else wide).candidates(word))
    openers, closers = _halves(steps, counts)
    for word in order:
        if word not in steps:
            choose(word, narrow.by_analogy(word, openers, closers))
    rowless = others - steps.keys()
    return {
        word: step._replace(bound=tuple(b for b in step.bases if b in step.bound or b in rowless))
        for word, step in steps.items()
    }


def _halves(steps: Mapping[str, Step], words: Container[str]) -> tuple[Counter[str], Counter[str]]:
    """Count the compounds among the words that each word opens, and that each closes."""
    compounds = [
        s.bases for word, s in steps.items() if word in words and s.bases[1:] and not s.bound
    ]
    return Counter(first for first, _ in compounds), Counter(last for _, last in compounds)


def _classes(word: str, senses: SenseIndex, steps: Mapping[str, Step]) -> str:
    if classes := senses.of(word).classes:
        return classes
    step = steps.get(word)
    if step and step.inflects:
        return inflected_classes(step.suffix)
    # What WordNet lacks is a function word if it is short, and otherwise mostly a noun or verb.
    return "nv" if len(word) > 3 else ""
