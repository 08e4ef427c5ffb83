"""The kinds of finding and the sensitivities, as the configuration and the reports name them."""

from typing import Literal, NamedTuple, get_args

Sensitivity = Literal["low", "default", "high"]
Code = Literal[
    "unrelated-word",
    "confused-word",
    "split-word",
    "joined-words",
    "doubled-word",
    "misheard-phrase",
    "listed-confusion",
]
SENSITIVITIES: tuple[Sensitivity, ...] = get_args(Sensitivity)
LISTED: Code = "listed-confusion"
"""From a project's own list, not from the detector."""
CODES: tuple[Code, ...] = get_args(Code)


class Wording(NamedTuple):
    message: str
    """Follows the flagged text in a finding."""
    rule: str
    """Describes the whole kind."""
    reason: str = 'which is easily mistaken for "{}"'
    """Follows the suggestion in an explanation, with the flagged text in the braces."""


WORDINGS: dict[Code, Wording] = {
    "unrelated-word": Wording(
        "looks unrelated", "A word is unrelated to the text around it, and a look-alike fits."
    ),
    "confused-word": Wording(
        "looks out of place", "A word is out of place in its sentence, and a look-alike fits."
    ),
    "split-word": Wording(
        "looks like one word", "One word is written as two.", 'which "{}" splits in two'
    ),
    "joined-words": Wording(
        "looks like two words", "Two words are written as one.", 'which "{}" runs together'
    ),
    "doubled-word": Wording(
        "looks like a doubled word", "A word is written twice.", 'which "{}" has twice'
    ),
    "misheard-phrase": Wording(
        "looks misheard",
        "A set phrase is written as it is often misheard.",
        'which is often misheard as "{}"',
    ),
    LISTED: Wording("is listed as a confusion", "The project lists a word or phrase as wrong."),
}
