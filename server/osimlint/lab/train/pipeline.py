"""Runs the stages in order, and skips those that an interrupted run has finished."""

import json
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

import torch

from osimlint.cores import usable_cores
from osimlint.errors import OsimlintError
from osimlint.lab.corpus import find_shards
from osimlint.lab.labelled import read_corrections, read_labelled
from osimlint.lab.train.calibration.likelihoods import RememberedLikelihoods
from osimlint.lab.train.calibration.stages import HELD_OUT_WORDS, Calibration
from osimlint.lab.train.errors.injection import Injector
from osimlint.lab.train.errors.learning import learn_tables, prior_tables
from osimlint.lab.train.language_model.export import SAMPLE_WORDS, export_language_model
from osimlint.lab.train.lexicon.collocations import build_collocations
from osimlint.lab.train.networks.encoder import Encoder, load_pretrained
from osimlint.lab.train.networks.pretrained import fetch_pretrained
from osimlint.lab.train.recipe import BuildContext, language_recipe
from osimlint.lab.train.sampling import sample_held_out, sample_passages
from osimlint.lab.train.space.corpus import number_corpus
from osimlint.lab.train.tagger.candidates import Candidates
from osimlint.lab.train.tagger.examples import Batch, Examples
from osimlint.lab.train.tagger.export import export_tagger, import_tagger, load_pieces, save_pieces
from osimlint.lab.train.tagger.network import Network
from osimlint.lab.train.tagger.pruning import prune_layers
from osimlint.lab.train.tagger.training import train_tagger
from osimlint.lab.train.tagger.vocabulary import cut_tokenizer, keep_pieces
from osimlint.languages.morphology import load_lexicon
from osimlint.lexicon.error_model import ErrorModel, ErrorTables
from osimlint.model import manifest, packs
from osimlint.model.candidate_tokens import CandidateTokenizer, write_candidate_tokens
from osimlint.model.migration import copy_model
from osimlint.model.model import Model
from osimlint.model.pieces import PieceTokenizer

_POSITIONS = 512
_WORDS_A_STEP, _FEWEST_SAMPLED_STEPS = 1500, 1000
_VOCABULARY_PASSAGES = 120_000
_SAMPLE_BATCHES = 20
_MASK_RATE = 0.03
_TOKENIZER = "tokenizer.json"


@dataclass(frozen=True)
class Recipe:
    language: str
    corpus: list[Path]
    base: Path | None
    stages: Sequence[str]
    encoder: str | None
    wordnet: Path
    word_lists: list[Path]
    labelled: Path | None
    steps: int
    lower_units: int | None
    seed: int
    sentence_encoder: str | None = None
    language_model: str | None = None
    corrections: Path | None = None
    upper_units: int | None = None


def train(recipe: Recipe, out: Path, threads: int | None) -> None:
    run = _Run(recipe, out.resolve(), threads or usable_cores())
    run.begin()
    stages: dict[str, tuple[Callable[[], None], str]] = {
        "lexicon": (run.lexicon, "lexicon"),
        "space": (run.space, "space"),
        "errors": (run.errors, "errors"),
        "language-model": (run.language_model, "language-model"),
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
    manifest.write_manifest(run.out, recipe.language)


def _samples(examples: Examples) -> list[Batch]:
    """To prune and to quantise by."""
    return next(examples.chunks(0))[:_SAMPLE_BATCHES]


class _Run:
    def __init__(self, recipe: Recipe, out: Path, threads: int) -> None:
        self._recipe = recipe
        self._language = language_recipe(recipe.language)
        self._encoder = recipe.encoder or self._language.encoder
        self._language_model = recipe.language_model or self._language.language_model
        self._threads = threads
        self._shards = find_shards(recipe.corpus)
        self._labelled = read_labelled(recipe.labelled) if recipe.labelled else None
        self._corrections = read_corrections(recipe.corrections) if recipe.corrections else []
        self.out = out
        self.work = out.with_name(f"{out.name}.work")
        torch.set_num_threads(threads)

    def begin(self) -> None:
        """Claim the folders, or make sure that what they hold is this run's own."""
        recipe, record = self._recipe, self.work / "run.json"
        identity = {
            "corpus": [[shard.name, shard.stat().st_size] for shard in self._shards],
            "start": packs.find_model(recipe.base).fingerprint if recipe.base else None,
            "encoder": Path(self._encoder).name,
            "word_lists": [path.name for path in recipe.word_lists],
            "lower_units": recipe.lower_units,
            "seed": recipe.seed,
        }
        optional = {
            "sentence_encoder": recipe.sentence_encoder and Path(recipe.sentence_encoder).name,
            "language_model": recipe.language_model and Path(recipe.language_model).name,
            "corrections": recipe.corrections and recipe.corrections.stat().st_size,
            "upper_units": recipe.upper_units,
        }
        identity |= {name: value for name, value in optional.items() if value}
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
            copy_model(packs.find_model(recipe.base), self.out)
            copied.touch()
        (self.out / manifest.FILE).unlink(missing_ok=True)

    def lexicon(self) -> None:
        self._language.build_lexicon(self._context)
        corpus = number_corpus(list(dict.fromkeys(self._shards)), self._context.work)
        build_collocations(corpus, load_lexicon(self.out, self._recipe.language), self.out)

    def space(self) -> None:
        self._language.build_space(self._context)

    def errors(self) -> None:
        tables = prior_tables(self._language.error_type_power)
        if self._language.with_lists:
            tables = self._language.with_lists(tables, self._context)
        lexicon = load_lexicon(self.out, self._recipe.language)
        learn_tables(tables, lexicon, self._corrections).save(self.out)

    def language_model(self) -> None:
        if self._language_model:
            passages = sample_passages(self._shards, SAMPLE_WORDS, self._recipe.seed)
            export_language_model(fetch_pretrained(self._language_model), passages, self.out)

    def tagger(self) -> None:
        recipe = self._recipe
        lexicon, passages = load_lexicon(self.out, recipe.language), self._passages()
        errors = ErrorModel(ErrorTables.load(self.out), lexicon)
        torch.manual_seed(recipe.seed)
        encoder = None if recipe.base else self._pretrained(passages, lexicon.forms)
        tokenizer = PieceTokenizer(self.out / _TOKENIZER)
        write_candidate_tokens(self.out, lexicon, tokenizer)
        candidates = Candidates(lexicon, CandidateTokenizer(self.out, lexicon, tokenizer))
        if encoder:
            network = Network(encoder, candidates, self._language.error_type_power)
        else:
            network = import_tagger(self._base, candidates)
        make = partial(Examples, passages, lexicon, tokenizer, Injector(lexicon, errors))
        # An encoder with adapters also fills masks, and must be quantised for that too.
        mask_rate = _MASK_RATE if network.encoder.shape.adapter_units else 0
        samples = _samples(make(recipe.seed, mask_rate=mask_rate))
        teacher = None
        if recipe.base and (recipe.lower_units or recipe.upper_units):
            teacher = import_tagger(self._base, candidates)
        prune_layers(network, samples, recipe.lower_units, recipe.upper_units)
        examples = make(recipe.seed, mask_rate=0)
        train_tagger(network, teacher, examples, self.work / "tagger.pt", recipe.steps)
        export_tagger(network, samples, self.out)

    def calibration(self) -> None:
        recipe = self._recipe
        model = Model(self.out, recipe.language, self.out)
        held_out = sample_held_out(self._shards, HELD_OUT_WORDS, recipe.seed)
        # Without a language model of its own, the answers are the tagger's.
        file = self.work / f"likelihoods-{0 if self._language_model else recipe.steps}.jsonl"
        with RememberedLikelihoods(model.language_model, file) as model.language_model:
            calibration = Calibration(
                model, self._language, held_out, self._corrections, recipe.seed, self._threads
            )
            calibration.scorers(self._labelled).save(self.out)

    @property
    def _base(self) -> Path:
        return packs.find_model(self._recipe.base or self.out).folder

    @cached_property
    def _context(self) -> BuildContext:
        (work := self.work / "space").mkdir(exist_ok=True)
        recipe = self._recipe
        return BuildContext(
            self._shards,
            self.out,
            work,
            recipe.wordnet,
            recipe.word_lists,
            recipe.seed,
            self._threads,
            recipe.sentence_encoder,
        )

    def _pretrained(self, passages: list[str], forms: list[str]) -> Encoder:
        """The encoder to start from. Its tokenizer goes to the model folder."""
        source = fetch_pretrained(self._encoder)
        texts = passages[:_VOCABULARY_PASSAGES] + forms
        kept = cut_tokenizer(source / _TOKENIZER, texts, self.out / _TOKENIZER)
        encoder = load_pretrained(source, _POSITIONS, self._language.adapter_units)
        if kept:
            keep_pieces(encoder, kept)
        save_pieces(encoder, self.out)
        load_pieces(encoder, self.out)
        return encoder

    def _is_intact(self) -> bool:
        return self.out.exists() or not any(self.work.glob("*.done"))

    def _passages(self) -> list[str]:
        file = self.work / "passages.txt"
        if not file.exists():
            words = max(self._recipe.steps, _FEWEST_SAMPLED_STEPS) * _WORDS_A_STEP
            if not (sample := sample_passages(self._shards, words, self._recipe.seed)):
                raise OsimlintError("the corpus holds no prose to train on")
            (unfinished := file.with_suffix(".partial")).write_text(
                "\n".join(sample), encoding="utf-8"
            )
            unfinished.replace(file)
        return file.read_text(encoding="utf-8").split("\n")
