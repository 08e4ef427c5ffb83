"""An adaptation: how usual a team's own documents make a word, or two words in a row."""

import json
import os
from dataclasses import dataclass, field
from pathlib import Path

FORMAT = 1
FILE = "adaptation.json"  # Its name inside a model folder.


@dataclass(frozen=True)
class Adaptation:
    language: str
    support: dict[str, float] = field(default_factory=dict)
    """In log odds, by word or by two words with a space between them."""
    model: Path | None = None
    """The folder that it adapts, if not the language's pack."""

    @classmethod
    def load(cls, file: Path) -> Adaptation:
        fields = json.loads(file.read_bytes())
        if fields["adaptation"] > FORMAT:
            raise ValueError("a later release wrote it; upgrade osimlint")
        support = {str(key): float(value) for key, value in dict(fields["support"]).items()}
        return cls(
            str(fields["language"]), support, fields["model"] and file.parent / fields["model"]
        )

    def save(self, file: Path) -> None:
        """An entry a line, in order, so that a review shows what changed."""
        fields = {
            "adaptation": FORMAT,
            "language": self.language,
            "model": self.model and Path(os.path.relpath(self.model, file.parent)).as_posix(),
            "support": {key: round(value, 1) for key, value in sorted(self.support.items())},
        }
        file.write_bytes(f"{json.dumps(fields, ensure_ascii=False, indent=0)}\n".encode())
