"""Sends prompts to an OpenAI-compatible endpoint, and keeps its key out of every message."""

import os
import re

import openai

from osimlint.errors import OsimlintError

_KEY_VARIABLE = "OPENAI_API_KEY"
_NO_KEY = "no-key"  # The client insists on one, and a local server ignores it.
_REQUEST_RETRIES = 5  # After a lost connection, a rate limit or a server error, with backoff.
_MESSAGE_LENGTH = 300


class Endpoint:
    def __init__(self, url: str, model: str, max_tokens: int | None) -> None:
        self._model, self._max_tokens = model, max_tokens
        self._key = os.environ.get(_KEY_VARIABLE, "").strip() or _NO_KEY
        # The HTTP library's own complaint about a bad header would quote the key.
        if not re.fullmatch(r"[!-~]+", self._key):
            raise OsimlintError(f"{_KEY_VARIABLE} may hold only ASCII characters, and no spaces")
        self._client = openai.OpenAI(base_url=url, api_key=self._key, max_retries=_REQUEST_RETRIES)

    def close(self) -> None:
        self._client.close()

    def reply(self, prompt: str) -> str:
        try:
            completion = self._client.chat.completions.create(
                model=self._model,
                messages=[{"role": "user", "content": prompt}],
                max_completion_tokens=self._max_tokens or openai.omit,
            )
        except openai.APIError as error:
            raise OsimlintError(self._explained(error)) from None
        try:
            return (completion.choices[0].message.content or "").strip()
        except AttributeError, IndexError, TypeError:  # The client does not validate the body.
            raise OsimlintError("the reply is not a chat completion; check --endpoint") from None

    def _explained(self, error: openai.APIError) -> str:
        if isinstance(error, openai.AuthenticationError | openai.PermissionDeniedError):
            # The body is left out, since servers quote parts of a key that they refuse.
            return f"the endpoint refused access (HTTP {error.status_code}); check {_KEY_VARIABLE}"
        if isinstance(error, openai.APIStatusError):
            problem = f"answered HTTP {error.status_code}"
            detail = error.body.get("message") if isinstance(error.body, dict) else error.body
        else:
            problem, detail = "gave no usable answer", error.__cause__
        text = str(detail or error.message).replace(self._key, f"${_KEY_VARIABLE}")
        return f"the endpoint {problem}: {text[:_MESSAGE_LENGTH]}"
