"""One run of training: its options, its inputs, and the two folders that it writes to."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from osimlint.errors import OsimlintError
from osimlint.lab.corpus import find_shards
from osimlint.lab.labelled import read_corrections, read_labelled
from osimlint.lab.train.lexicon.lookalikes import write_lines
from osimlint.lab.train.recipe import language_recipe
from osimlint.model import manifest, packs
from osimlint.model.migration import copy_model


@dataclass(frozen=True)
class Options:
    """Those of `osimlint train`."""

    corpus: list[Path]
    out: Path
    language: str
    base: Path | None
    stages: Sequence[str]
    steps: int
    lower_units: int | None
    upper_units: int | None
    head_width: int | None
    seed: int
    jobs: int
    encoder: str | None
    language_model: str | None
    sentence_encoder: str | None
    wordnet: Path
    word_lists: list[Path]
    corrections: Path | None
    labelled: Path | None


class Run:
    def __init__(self, options: Options) -> None:
        self.options = options
        self.recipe = language_recipe(options.language)
        self.base = packs.find_model(options.base) if options.base else None
        self.encoder = options.encoder or self.recipe.encoder
        self.language_model = options.language_model or self.recipe.language_model
        self.shards = find_shards(options.corpus)
        self.labelled = read_labelled(options.labelled) if options.labelled else None
        self.corrections = read_corrections(options.corrections) if options.corrections else []
        self.out = options.out.resolve()
        self.work = self.out.with_name(f"{self.out.name}.work")

    def begin(self) -> None:
        """Claim the folders, or make sure that what they hold is this run's own."""
        record, identity = self.work / "run.json", self._identity()
        is_gone = not self.out.exists() and any(self.work.glob("*.done"))
        if not record.exists():
            if self.out.exists() and any(self.out.iterdir()):
                raise OsimlintError(f"{self.out} is not empty; choose another --out")
            self.work.mkdir(parents=True, exist_ok=True)
            record.write_text(json.dumps(identity), encoding="utf-8")
        elif json.loads(record.read_bytes()) != identity or is_gone:
            raise OsimlintError(
                f"{self.work} is from a run with another corpus, seed, size or start, or whose "
                "model is gone; choose another --out, or remove both folders"
            )
        self.out.mkdir(exist_ok=True)
        if self.base and not (copied := self.work / "copy.done").exists():
            copy_model(self.base, self.out)
            copied.touch()
        (self.out / manifest.FILE).unlink(missing_ok=True)

    def kept(self, name: str, make: Callable[[], list[str]]) -> list[str]:
        """Lines that take long to make are kept for a run that resumes."""
        if not (file := self.work / name).exists():
            write_lines(unfinished := file.with_suffix(".partial"), make())
            unfinished.replace(file)
        return file.read_bytes().decode().split("\n")[:-1]

    def _identity(self) -> dict[str, object]:
        options = self.options
        optional = {
            "sentence_encoder": Path(options.sentence_encoder or "").name,
            "language_model": Path(options.language_model or "").name,
            "corrections": options.corrections and options.corrections.stat().st_size,
            "upper_units": options.upper_units,
            "head_width": options.head_width,
        }
        return {name: value for name, value in optional.items() if value} | {
            "corpus": [[shard.name, shard.stat().st_size] for shard in self.shards],
            "start": self.base and self.base.fingerprint,
            "encoder": Path(self.encoder).name,
            "word_lists": [path.name for path in options.word_lists],
            "lower_units": options.lower_units,
            "seed": options.seed,
        }
