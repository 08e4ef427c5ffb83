"""What the detector asks about a language's clitics: small words that sound like its suffixes."""

from typing import NamedTuple, Protocol


class Respelling(NamedTuple):
    spelling: str
    is_set_form: bool = False
    """Whether dictionaries have only this spelling. If not, both exist and differ in meaning."""


class Clitics(Protocol):
    """Words come and go folded."""

    def apart(self, word: str) -> Respelling | None:
        """The word as two, if it could end in a clitic."""
        ...

    def together(self, first: str, second: str, *, is_name: bool = False) -> Respelling | None:
        """Two words as one, if the second could be a suffix."""
        ...
