"""Asks a language model how related two words are: zero-shot, and one pair a prompt."""

import json
import re
import tomllib
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from time import monotonic

from tqdm import tqdm

from osimlint.errors import OsimlintError
from osimlint.languages.profile import language_file
from osimlint.wording import counted

Pair = tuple[str, str]
_NUMBER = re.compile(r"-?(?:[0-9]*[.,])?[0-9]+")  # Turkish has a decimal comma.


@dataclass(frozen=True)
class Answer:
    """One line of the answers file. The reply's own text is not kept."""

    model: str
    prompt_language: str
    w1: str
    w2: str
    score: float | None
    invalid_replies: int
    seconds: float

    def __post_init__(self) -> None:
        if not (0 <= (self.score or 0) <= 1 and self.invalid_replies >= 0 and self.seconds >= 0):
            raise ValueError("a number is out of range")


class Prompter:
    def __init__(self, model: str, language: str, retries: int, file: Path) -> None:
        self._model, self._language, self._retries, self._file = model, language, retries, file
        prompts = language_file(language, "prompts.toml")
        self._prompts: dict[str, str] = tomllib.loads(prompts.read_text(encoding="utf-8"))

    def answers(
        self, pairs: Sequence[Pair], reply: Callable[[str], str], jobs: int
    ) -> list[Answer]:
        """Ask about each pair that the file lacks, and add its answer there at once."""
        known = self._saved()
        missing = [pair for pair in dict.fromkeys(pairs) if pair not in known]
        with self._file.open("ab", buffering=0) as file, ThreadPoolExecutor(jobs) as pool:

            def ask(pair: Pair) -> None:
                # Saved by the thread that asked, so another pair's failure loses nothing paid for.
                known[pair] = self._ask(pair, reply)
                file.write(json.dumps(asdict(known[pair]), ensure_ascii=False).encode() + b"\n")

            asking = pool.map(ask, missing, buffersize=jobs)
            list(tqdm(asking, "asking", len(missing), unit="pair", disable=None))
        return [known[pair] for pair in pairs]

    def _ask(self, pair: Pair, reply: Callable[[str], str]) -> Answer:
        """As in the paper, an invalid reply gets a new prompt that names its fault."""
        answer = partial(Answer, self._model, self._language, *pair)
        prompt = question = self._prompts["question"].format(first=pair[0], second=pair[1])
        start = monotonic()
        for invalid in range(self._retries + 1):
            number = _NUMBER.fullmatch(reply(prompt))
            if number and 0 <= (score := float(number[0].replace(",", "."))) <= 1:
                return answer(score, invalid, round(monotonic() - start, 3))
            prompt = f"{question}\n{self._prompts['out_of_range' if number else 'not_a_number']}"
        return answer(None, self._retries + 1, round(monotonic() - start, 3))

    def _saved(self) -> dict[Pair, Answer]:
        saved = {}
        lines = self._file.read_bytes().splitlines(keepends=True) if self._file.exists() else []
        for number, line in enumerate(lines, start=1):
            try:
                answer = Answer(**json.loads(line))
                if not line.endswith(b"\n"):
                    raise ValueError("the next answer would be joined to it")
                if (answer.model, answer.prompt_language) == (self._model, self._language):
                    saved[answer.w1, answer.w2] = answer
            except (ValueError, TypeError) as error:
                raise OsimlintError(
                    f"{self._file}:{number}: not a whole saved answer; remove the line, or choose "
                    "another --answers"
                ) from error
        return saved


def summary(answers: Sequence[Answer]) -> str:
    distinct = set(answers)
    invalid = sum(each.invalid_replies for each in distinct)
    unscored = sum(each.score is None for each in distinct)
    seconds = sum(each.seconds for each in distinct) / len(distinct)
    return (
        f"{counted(len(distinct), 'pair')}, {unscored:,} with no score; "
        f"{invalid:,} of {invalid + len(distinct) - unscored:,} replies invalid; "
        f"{seconds:.2f} s a pair"
    )
