"""Runs the four stages, and writes what each yields under the published file names."""

import argparse
import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

import numpy as np

from osimlint.errors import OsimlintError
from osimlint.lab.dataset.files import Pairs, read_words, write_pairs
from osimlint.lab.dataset.filter_lists import default_lists, read_lists, read_scoring
from osimlint.lab.dataset.filters import KEPT, NO_SCORE, UNDECIDED, Filters
from osimlint.lab.dataset.options import FILTERS, SIMILARITIES, STAGES, WORD_CLASSES
from osimlint.lab.dataset.pairing import pair_up, reaches
from osimlint.lab.dataset.relatedness import Relatedness, check_measure
from osimlint.lab.dataset.wordnets import Wordnet, load_wordnet
from osimlint.languages.morphology import load_analyser
from osimlint.languages.profile import lower_case
from osimlint.model.packs import ModelChoice

_PUNCTUATED = re.compile(r"[-.'(]")


def final_pool(wordnet: Wordnet, word_classes: str, shortest: int) -> list[str]:
    words = (word for word in wordnet.single_words(word_classes) if len(word) >= shortest)
    return sorted(word for word in words if not (_PUNCTUATED.search(word) or word.isdigit()))


class Generator:
    def __init__(self, args: argparse.Namespace, model: ModelChoice) -> None:
        self._args = args
        self._model = model
        self._classes = "".join(sorted({WORD_CLASSES[name] for name in args.pos}))
        self.written: dict[str, int] = {}
        """The number of rows in each file."""
        self.dropped: dict[str, dict[str, int]] = {}
        """For each set of pairs, how many each filter dropped."""

    def run(self) -> None:
        args, stages = self._args, STAGES[: STAGES.index(self._args.until) + 1]
        scoring = read_scoring(self._model.language, args.lists)
        measure, limit = (
            args.measure or scoring.measure,
            args.max_relatedness or scoring.max_relatedness,
        )
        # Whatever can be wrong with the resources shows before the long stages start.
        check_measure(measure, bool(args.information_content), self._classes)
        filters, relatedness = self._filters() if "filters" in stages else None, None
        if "relatedness" in stages:
            relatedness = Relatedness(self._wordnet, args.information_content, self._classes)
        words = self._pool()
        for similarity in sorted(set(args.similarity or SIMILARITIES)) if "pairs" in stages else ():
            pairs = pair_up(words, similarity, args.min_q3, args.jobs or -1)
            for name, quarter in self._quarters(pairs, similarity):
                self._write(f"S2-OrthographicallySimilars{name}", quarter)
            if relatedness:
                scores = relatedness.scores(pairs, measure)
                pairs = pairs.with_columns(**{f"wn_{measure}": scores})
                for name, quarter in self._quarters(pairs, similarity):
                    self._write(f"S3-Relatedness{name}", quarter)
                if filters:
                    self._write_filtered(filters.apply(pairs, scores, limit, args.skip), similarity)

    def _pool(self) -> list[str]:
        args, lists = self._args, {}
        if args.pool:
            # Not folded: the published Turkish pool tells words apart by their circumflexes.
            words = sorted({lower_case(w, self._model.language) for w in read_words(args.pool)})
        else:
            lists["Single"] = sorted(self._wordnet.single_words())
            words = final_pool(self._wordnet, self._classes, args.min_length)
        if len(words) < 2:
            raise OsimlintError("the pool has fewer than two words, so there is nothing to pair")
        args.out.mkdir(parents=True, exist_ok=True)
        for name, each in (lists | {"Final": words}).items():
            path = self._new_file(f"S1-{name}WordPool", ".txt", len(each))
            path.write_text("".join(f"{word}\n" for word in each), encoding="utf-8", newline="\n")
        return words

    def _write_filtered(self, filtered: Pairs, similarity: str) -> None:
        for name, pairs in self._quarters(filtered, similarity):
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
            if self._args.reasons:
                self._write(f"S4-Dropped{name}", pairs.select(~kept))

    def _quarters(self, pairs: Pairs, similarity: str) -> Iterator[tuple[str, Pairs]]:
        in_q4 = reaches(pairs.columns[similarity], self._args.min_q4)
        yield f"Q3-{similarity}", pairs.select(~in_q4)
        yield f"Q4-{similarity}", pairs.select(in_q4)

    def _write(self, stem: str, pairs: Pairs) -> None:
        write_pairs(self._new_file(stem, ".csv", len(pairs)), pairs)

    def _new_file(self, stem: str, suffix: str, rows: int) -> Path:
        name = f"{stem}-{self._model.language.upper()}{suffix}"
        self.written[name] = rows
        return Path(self._args.out, name)

    def _filters(self) -> Filters:
        args, model = self._args, self._model
        lists = read_lists(args.lists or default_lists(model.language), self._wordnet)
        analyser = load_analyser(model.folder, model.language, args.morpholex, args.wordnet)
        return Filters(self._wordnet, self._classes, analyser, lists)

    @cached_property
    def _wordnet(self) -> Wordnet:
        return load_wordnet(self._args.wordnet, self._model.language)
