"""Loads a model's tokenizers. It imports nothing heavy, so that they can be started first."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tokenizers import CompiledTokenizer, Tokenizer

from osimlint.cores import usable_cores

TAGGER_TOKENIZER, LANGUAGE_MODEL_TOKENIZER = "tokenizer.json", "language-model-tokenizer.json"


class Tokenizers:
    """Each takes over a tenth of a second, which it spends on another core without the GIL."""

    def __init__(self, folder: Path, lender: Path) -> None:
        beside = ThreadPoolExecutor(max(usable_cores() - 1, 1))
        file = lender / LANGUAGE_MODEL_TOKENIZER
        self.tagger = beside.submit(load_tokenizer, folder / TAGGER_TOKENIZER)
        self.language_model = beside.submit(load_tokenizer, file) if file.exists() else None
        beside.shutdown(wait=False)


def load_tokenizer(file: Path) -> CompiledTokenizer:
    return Tokenizer.from_file(file).compile()


def encode_literally(tokenizer: CompiledTokenizer, text: str) -> list[int]:
    """A text that names a special token, such as "<mask>", means those characters."""
    return tokenizer.encode(text, add_special_tokens=False, encode_special_tokens=True).ids
