"""Opens a model folder of format 1 or 2, and leaves it as it is.

Its lexicon, root space, tagger and adaptation are kept. The language's pack supplies the rest.
"""

import shutil
from pathlib import Path

import numpy as np

from osimlint.model.adaptation import FILE, Adaptation
from osimlint.model.manifest import Manifest, data_files
from osimlint.model.packs import lender_of

_OBSOLETE = ("decision.json", "effort.json", "house.npy", "looker.*")
_LENT = ("error-model.json", "language-model*", "scorers.json")


def adaptation_of(manifest: Manifest) -> Adaptation:
    if manifest.adaptation:
        return Adaptation.load(manifest.adaptation)
    return _old_adaptation(manifest.folder, manifest.language)


def copy_model(manifest: Manifest, out: Path) -> None:
    """Write its data as today's format has it."""
    own = [file for file in data_files(manifest.folder) if not any(map(file.match, _OBSOLETE))]
    lent = [file for name in _LENT for file in lender_of(manifest).folder.glob(name)]
    for file in {*own, *lent, *manifest.folder.glob("*.md")}:
        shutil.copyfile(file, out / file.name)
    if support := adaptation_of(manifest).support:
        Adaptation(manifest.language, support).save(out / FILE)


def _old_adaptation(folder: Path, language: str) -> Adaptation:
    """A key was a word's id, or a pair's first id plus one above the 32 bits of its second."""
    if not (file := folder / "house.npy").exists():
        return Adaptation(language)
    words = (folder / "words.txt").read_text(encoding="utf-8").split()

    def spelled(first: int, second: int) -> str:
        return f"{words[first - 1]} {words[second]}" if first else words[second]

    entries = np.load(file).tolist()
    return Adaptation(language, {spelled(*divmod(key, 1 << 32)): value for key, value in entries})
