"""Runs the stages in order, and skips those that an interrupted run has finished."""

import json
import shutil
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import torch
from huggingface_hub import snapshot_download

from osimlint.detect import manifest
from osimlint.detect.model import Model
from osimlint.detect.pieces import PieceMaker
from osimlint.detect.reader import usable_cores
from osimlint.errors import OsimlintError
from osimlint.lab.corpus import find_shards
from osimlint.lab.labelled import read_labelled
from osimlint.lab.train.calibration import HELD_OUT_WORDS, Calibration, save_decision
from osimlint.lab.train.collocations import build_collocations
from osimlint.lab.train.encoder import load_pretrained
from osimlint.lab.train.examples import Examples
from osimlint.lab.train.export import export_tagger, import_tagger
from osimlint.lab.train.lexicon import build_lexicon
from osimlint.lab.train.morphology import compile_morphology
from osimlint.lab.train.network import Network
from osimlint.lab.train.sampling import sample_held_out, sample_passages
from osimlint.lab.train.space import train_space
from osimlint.lab.train.space.corpus import number_corpus
from osimlint.lab.train.tagger import train_tagger
from osimlint.lab.train.thinning import thin_encoder
from osimlint.lab.wordnet import open_wordnet
from osimlint.lexicon.morphology import load_analyser
from osimlint.lexicon.words import Lexicon

_LANGUAGE = "en"
_POSITIONS = 512
_SAMPLED_WORDS = 12_000_000
_THINNING_BATCHES, _EXPORT_BATCHES = 30, 4
_ENCODER_FILES = ["config.json", "model.safetensors", "tokenizer.json"]


@dataclass(frozen=True)
class Recipe:
    corpus: list[Path]
    base: Path | None
    stages: Sequence[str]
    encoder: str
    wordnet: Path
    word_lists: list[Path]
    labelled: Path | None
    steps: int
    lower_units: int | None
    seed: int


def train(recipe: Recipe, out: Path, threads: int | None) -> None:
    run = _Run(recipe, out.resolve(), threads or usable_cores())
    run.begin()
    stages: dict[str, tuple[Callable[[], None], str]] = {
        "lexicon": (run.lexicon, "lexicon"),
        "space": (run.space, "space"),
        "tagger": (run.tagger, f"tagger-{recipe.steps}"),
    }
    for name, (stage, mark) in stages.items():
        if name in recipe.stages and not (done := run.work / f"{mark}.done").exists():
            print(f"Stage: {name}", file=sys.stderr)
            stage()
            done.touch()
    if "calibration" in recipe.stages:
        print("Stage: calibration", file=sys.stderr)
        run.calibration()
    manifest.write_manifest(run.out, _LANGUAGE)


class _Run:
    def __init__(self, recipe: Recipe, out: Path, threads: int) -> None:
        self._recipe = recipe
        self._threads = threads
        self._shards = find_shards(recipe.corpus)
        self._labelled = read_labelled(recipe.labelled) if recipe.labelled else None
        self.out = out
        self.work = out.with_name(f"{out.name}.work")
        torch.set_num_threads(threads)

    def begin(self) -> None:
        """Claim the folders, or make sure that what they hold is this run's own."""
        recipe, record = self._recipe, self.work / "run.json"
        identity = {
            "corpus": [[shard.name, shard.stat().st_size] for shard in self._shards],
            "start": manifest.read_manifest(recipe.base).fingerprint if recipe.base else None,
            "encoder": Path(recipe.encoder).name,
            "word_lists": [path.name for path in recipe.word_lists],
            "lower_units": recipe.lower_units,
            "seed": recipe.seed,
        }
        if not record.exists():
            if self.out.exists() and any(self.out.iterdir()):
                raise OsimlintError(f"{self.out} is not empty; choose another --out")
            self.work.mkdir(parents=True, exist_ok=True)
            record.write_text(json.dumps(identity), encoding="utf-8")
        elif json.loads(record.read_bytes()) != identity or not self._is_intact():
            raise OsimlintError(
                f"{self.work} is from a run with another corpus, seed, size or start, or whose "
                "model is gone; choose another --out, or remove both folders"
            )
        self.out.mkdir(exist_ok=True)
        if recipe.base and not (copied := self.work / "copy.done").exists():
            for file in recipe.base.iterdir():
                if file.is_file() and file.suffix != ".py":
                    shutil.copyfile(file, self.out / file.name)
            copied.touch()
        (self.out / manifest.FILE).unlink(missing_ok=True)

    def lexicon(self) -> None:
        recipe = self._recipe
        build_lexicon(self._shards, self.out, recipe.word_lists, self._wordnet, self._threads)
        lexicon = Lexicon(self.out)
        (numbered := self.work / "space").mkdir(exist_ok=True)  # That stage reads the same.
        corpus = number_corpus(list(dict.fromkeys(self._shards)), numbered)
        build_collocations(corpus, lexicon, self.out)
        counts = dict(zip(lexicon.words, lexicon.counts.tolist(), strict=True))
        compile_morphology(self.out, self._wordnet, counts)

    def space(self) -> None:
        train_space(
            list(dict.fromkeys(self._shards)),
            self.out,
            self.work / "space",
            load_analyser(self.out, _LANGUAGE),
            seed=self._recipe.seed,
            threads=self._threads,
            wordnet=self._wordnet,
        )

    def tagger(self) -> None:
        recipe, lexicon = self._recipe, Lexicon(self.out)
        source = recipe.base or _fetch_encoder(recipe.encoder)
        shutil.copyfile(source / "tokenizer.json", self.out / "tokenizer.json")
        piece_maker = PieceMaker(self.out / "tokenizer.json")
        torch.manual_seed(recipe.seed)
        if recipe.base:
            network = import_tagger(source, lexicon, piece_maker)
        else:
            network = Network(load_pretrained(source, _POSITIONS), lexicon, piece_maker)
        examples = Examples(self._passages(), lexicon, piece_maker, recipe.seed)
        samples = next(examples.rounds(0))
        if recipe.lower_units:
            thin_encoder(network.encoder, samples[:_THINNING_BATCHES], recipe.lower_units)
        train_tagger(network, examples, self.work / "tagger.pt", recipe.steps)
        export_tagger(network, samples[:_EXPORT_BATCHES], self.out)

    def calibration(self) -> None:
        seed = self._recipe.seed
        held_out = sample_held_out(self._shards, HELD_OUT_WORDS, seed)
        model = Model(self.out, _LANGUAGE)
        calibration = Calibration(model, held_out, self._labelled, seed, self._threads)
        save_decision(calibration.decision(), self.out)

    @cached_property
    def _wordnet(self) -> Any:
        return open_wordnet(self._recipe.wordnet)

    def _is_intact(self) -> bool:
        return self.out.exists() or not any(self.work.glob("*.done"))

    def _passages(self) -> list[str]:
        file = self.work / "passages.txt"
        if not file.exists():
            if not (sample := sample_passages(self._shards, _SAMPLED_WORDS, self._recipe.seed)):
                raise OsimlintError("the corpus holds no prose to train on")
            (partial := file.with_suffix(".partial")).write_text(
                "\n".join(sample), encoding="utf-8"
            )
            partial.replace(file)
        return file.read_text(encoding="utf-8").split("\n")


def _fetch_encoder(name: str) -> Path:
    try:
        folder = Path(
            name if Path(name).is_dir() else snapshot_download(name, allow_patterns=_ENCODER_FILES)
        )
    except (OSError, ValueError) as error:
        raise OsimlintError(f"cannot fetch the encoder {name}: {error}") from error
    if missing := [file for file in _ENCODER_FILES if not (folder / file).exists()]:
        raise OsimlintError(f"the encoder {name} lacks {', '.join(missing)}")
    return folder
