"""Runs the four stages, and writes what each yields under the published file names."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

import numpy as np

from osimlint.errors import OsimlintError
from osimlint.lab.dataset.clues import ClueFinder
from osimlint.lab.dataset.files import Pairs, read_words, write_pairs, write_words
from osimlint.lab.dataset.filter_lists import default_lists, read_lists, read_scoring
from osimlint.lab.dataset.filters import KEPT, NO_SCORE, UNDECIDED, Filters
from osimlint.lab.dataset.options import FILTERS, Recipe
from osimlint.lab.dataset.pairing import pair_up, reaches
from osimlint.lab.dataset.pool import final_pool
from osimlint.lab.dataset.relatedness import Relatedness, check_measure
from osimlint.lab.dataset.wordnets import Wordnet, load_wordnet
from osimlint.languages.morphology import load_analyser
from osimlint.languages.profile import lower_case


class Generator:
    def __init__(self, recipe: Recipe, out: Path, threads: int) -> None:
        self._recipe = recipe
        self._out = out
        self._threads = threads
        self._language = recipe.model.language
        scoring = read_scoring(self._language, recipe.lists)
        self._measure = recipe.measure or scoring.measure
        self._max_relatedness = recipe.max_relatedness or scoring.max_relatedness
        self.written: dict[str, int] = {}
        """The number of rows in each file."""
        self.dropped: dict[str, dict[str, int]] = {}
        """For each set of pairs, how many each filter dropped."""

    def run(self) -> None:
        recipe = self._recipe
        # Whatever can be wrong with the resources shows before the long stages start.
        check_measure(self._measure, bool(recipe.information_content), recipe.word_classes)
        filters = self._filters() if "filters" in recipe.stages else None
        relatedness = self._relatedness() if "relatedness" in recipe.stages else None
        words = self._pool()
        for similarity in recipe.similarities if "pairs" in recipe.stages else ():
            pairs = pair_up(words, similarity, recipe.min_q3, self._threads)
            for name, quarter in self._quarters(pairs, similarity):
                self._write(f"S2-OrthographicallySimilars{name}", quarter)
            if relatedness:
                scores = relatedness.scores(pairs, self._measure)
                pairs = pairs.with_columns(**{f"wn_{self._measure}": scores})
                for name, quarter in self._quarters(pairs, similarity):
                    self._write(f"S3-Relatedness{name}", quarter)
                if filters:
                    self._write_verdicts(filters.judge(pairs, scores), similarity)

    def _pool(self) -> list[str]:
        recipe, lists = self._recipe, {}
        if recipe.pool:
            # Not folded: the published Turkish pool tells words apart by their circumflexes.
            words = sorted({lower_case(word, self._language) for word in read_words(recipe.pool)})
        else:
            lists["Single"] = sorted(self._wordnet.single_words())
            words = final_pool(self._wordnet, recipe.word_classes, recipe.min_length)
        if len(words) < 2:
            raise OsimlintError("the pool has fewer than two words, so there is nothing to pair")
        self._out.mkdir(parents=True, exist_ok=True)
        for name, each in (lists | {"Final": words}).items():
            write_words(self._claim(f"S1-{name}WordPool", ".txt", len(each)), each)
        return words

    def _write_verdicts(self, judged: Pairs, similarity: str) -> None:
        for name, pairs in self._quarters(judged, similarity):
            filters = pairs.columns["filter"]
            kept = filters == KEPT
            counts = Counter(filters)
            self.dropped[name] = {each: counts[each] for each in (*FILTERS, NO_SCORE)}
            self._write(f"S3-OSimUnr{name}", pairs.select(kept).without("filter", "reason"))
            if name.startswith("Q4"):
                columns = {similarity: pairs.columns[similarity], "isrelated": 1.0 - kept}
                decided = np.flatnonzero([each not in UNDECIDED for each in filters])
                unrelated_first = decided[np.argsort(~kept[decided], kind="stable")]
                binary = Pairs(pairs.words, pairs.ids, columns).select(unrelated_first)
                self._write(f"S3-OSimBinary{name}", binary)
            if self._recipe.reasons:
                self._write(f"S4-Dropped{name}", pairs.select(~kept))

    def _quarters(self, pairs: Pairs, similarity: str) -> Iterator[tuple[str, Pairs]]:
        in_q4 = reaches(pairs.columns[similarity], self._recipe.min_q4)
        yield f"Q3-{similarity}", pairs.select(~in_q4)
        yield f"Q4-{similarity}", pairs.select(in_q4)

    def _write(self, stem: str, pairs: Pairs) -> None:
        write_pairs(self._claim(stem, ".csv", len(pairs)), pairs)

    def _claim(self, stem: str, suffix: str, rows: int) -> Path:
        name = f"{stem}-{self._language.upper()}{suffix}"
        self.written[name] = rows
        return self._out / name

    def _relatedness(self) -> Relatedness:
        recipe = self._recipe
        return Relatedness(self._wordnet, recipe.information_content, recipe.word_classes)

    def _filters(self) -> Filters:
        recipe = self._recipe
        lists = read_lists(recipe.lists or default_lists(self._language), self._wordnet)
        folder = recipe.model.folder
        analyser = load_analyser(folder, self._language, recipe.morpholex, recipe.wordnet)
        finder = ClueFinder(self._wordnet, recipe.word_classes, analyser, lists)
        return Filters(finder, self._max_relatedness, recipe.skipped_filters)

    @cached_property
    def _wordnet(self) -> Wordnet:
        return load_wordnet(self._recipe.wordnet, self._language)
