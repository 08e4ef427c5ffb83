"""Finds a pretrained model: a folder, or a name on Hugging Face."""

from pathlib import Path

from huggingface_hub import snapshot_download

from osimlint.errors import OsimlintError

_FILES = ["config.json", "model.safetensors", "tokenizer.json"]


def fetch_pretrained(name: str) -> Path:
    try:
        folder = Path(
            name if Path(name).is_dir() else snapshot_download(name, allow_patterns=_FILES)
        )
    except (OSError, ValueError) as error:
        raise OsimlintError(f"cannot fetch the pretrained model {name}: {error}") from error
    if missing := [file for file in _FILES if not (folder / file).exists()]:
        raise OsimlintError(f"the pretrained model {name} lacks {', '.join(missing)}")
    return folder
