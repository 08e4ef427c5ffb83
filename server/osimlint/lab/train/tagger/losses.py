"""What the tagger is trained to bring down, for each word of a batch."""

from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as binary
from torch.nn.functional import cross_entropy, kl_div

from osimlint.lab.train.tagger.examples import NO_WORD, Batch
from osimlint.lab.train.tagger.network import Outputs

_MASK_WEIGHT = 0.5
_TOP_WEIGHT = 0.25
_SOFTNESS = 2  # Brings out how a teacher ranks the look-alikes of a word that is right.
_TEACHER_WEIGHT = 1.5 * _SOFTNESS**2
_STATES_WEIGHT = 2
_FEWEST_STATES = 20  # To tell their variance by.


def label_losses(batch: Batch, outputs: Outputs) -> dict[str, Tensor]:
    words, meant, hidden = (
        grid.gather(1, outputs.choice.picked) for grid in (batch.words, batch.meant, batch.hidden)
    )
    meant, fills = meant[words != NO_WORD], outputs.fills
    is_wrong = batch.meant[batch.words != NO_WORD] != NO_WORD
    totals = {
        "tag": cross_entropy(outputs.scores, meant + 1, reduction="sum"),
        "early": binary(outputs.early_logits, is_wrong.float(), reduction="sum"),
        "top": _TOP_WEIGHT
        * binary(outputs.error_logits, (meant != NO_WORD).float(), reduction="sum"),
        "mask": _MASK_WEIGHT * cross_entropy(fills, hidden[hidden != NO_WORD], reduction="sum"),
    }
    return {name: total / max(len(is_wrong), 1) for name, total in totals.items()}


def teacher_loss(outputs: Outputs, taught: Outputs) -> Tensor:
    """A label says one thing about a word in ten, and a teacher much about every word."""

    def apart(own: Tensor, teachers: Tensor) -> Tensor:
        return binary(own / _SOFTNESS, (teachers / _SOFTNESS).sigmoid(), reduction="sum")

    own, teachers = ((each.scores / _SOFTNESS).log_softmax(1) for each in (outputs, taught))
    total = (
        kl_div(own, teachers, reduction="sum", log_target=True)
        + apart(outputs.early_logits, taught.early_logits)
        + _TOP_WEIGHT * apart(outputs.error_logits, taught.error_logits)
    )
    return _TEACHER_WEIGHT * total / max(len(outputs.early_logits), 1)


def states_loss(outputs: Outputs, taught: Outputs) -> Tensor:
    """The share of the variance of the teacher's hidden states that the student misses."""
    pairs = zip(outputs.states, taught.states, strict=True)
    shares = [
        ((own - teachers).square() / teachers.var(0)).mean()
        for own, teachers in pairs
        if len(teachers) > _FEWEST_STATES
    ]
    return _STATES_WEIGHT * sum(shares, outputs.scores.new_zeros(()))
