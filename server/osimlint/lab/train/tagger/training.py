"""The tagger stage: fine-tunes the network, and picks up where a killed run stopped."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor
from tqdm import tqdm

from osimlint.lab.train.networks.encoder import Encoder
from osimlint.lab.train.networks.precision import has_bfloat16, mixed_precision
from osimlint.lab.train.tagger.examples import Batch
from osimlint.lab.train.tagger.losses import label_losses, states_loss, teacher_loss
from osimlint.lab.train.tagger.network import PICKED_SHARE, Network

_ENCODER_RATE = 1.1e-4
_STUDENT_RATE = 2.5e-4  # A teacher gives a steadier gradient than labels do.
_ADAPTER_RATE = 8e-4
_HEAD_RATE = 6e-4
_PRIOR_RATE = 2e-3
_WARM_UP_STEPS = 80
_NARROWING_STEPS = 120  # Until the early exit has learned something, most words must pass it.
_REAL_EPOCHS = 2
_CHECKPOINT_SECONDS = 120


@dataclass
class _Position:
    step: int = 0
    chunk: int = 0
    batch: int = 0


def train_tagger(
    network: Network,
    teacher: Network | None,
    injected: Callable[[int], list[Batch]],
    real: Sequence[Batch],
    checkpoint: Path,
    steps: int,
    *,
    is_new: bool,
) -> None:
    """`injected` gives the batches of each chunk."""
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    network.to(device)
    frozen = _narrow_frozen(network.encoder, device)
    if teacher:
        _narrow_frozen(teacher.requires_grad_(False).to(device).encoder, device)
    optimizer, rates = _optimizer(network, _STUDENT_RATE if teacher else _ENCODER_RATE)
    position = _Position()
    if checkpoint.exists():
        saved = torch.load(checkpoint, map_location=device, weights_only=True)
        network.load_state_dict(saved["network"], strict=False)
        optimizer.load_state_dict(saved["optimizer"])
        position = _Position(**saved["position"])

    recent: dict[str, float] = defaultdict(float)
    saved_at = time.monotonic()
    batches, scheduled = _batches(injected, position), schedule_real(real, steps)
    progress = tqdm(range(position.step, steps), "tagger", steps, initial=position.step)
    for step in progress:
        # Flat for the first half, so that a run can be lengthened until then at no cost.
        pace = min((step + 1) / _WARM_UP_STEPS, 1, 2 * (1 - step / steps))
        for group, rate in zip(optimizer.param_groups, rates, strict=True):
            group["lr"] = rate * pace
        batch = (scheduled.get(step) or next(batches)).to(device)
        share = max(PICKED_SHARE, 1 - step / _NARROWING_STEPS) if is_new else PICKED_SHARE
        with mixed_precision(device.type):
            outputs = network.read(batch, share)
            losses = label_losses(batch, outputs)
            if teacher:
                taught = teacher.read(batch, choice=outputs.choice)
                losses["teacher"] = teacher_loss(outputs, taught)
                losses["states"] = states_loss(outputs, taught)
        torch.stack(list(losses.values())).sum().backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimizer.step()
        optimizer.zero_grad()
        position.step = step + 1

        for name, loss in losses.items():
            recent[name] += (loss.item() - recent[name]) / min(
                progress.n - progress.initial + 1, 200
            )
        progress.set_postfix(recent, refresh=False)
        if time.monotonic() - saved_at > _CHECKPOINT_SECONDS or position.step == steps:
            _save(network, optimizer, position, checkpoint)
            saved_at = time.monotonic()
    for weights, exact in frozen.items():
        weights.data = exact
    network.cpu()


def _narrow_frozen(encoder: Encoder, device: torch.device) -> dict[torch.nn.Parameter, Tensor]:
    """Convert the matrices that are not trained once, instead of at each step, and return them."""
    if not has_bfloat16(device.type):
        return {}
    linear = (each for each in encoder.modules() if isinstance(each, torch.nn.Linear))
    frozen = {p: p.data for each in linear for p in each.parameters() if not p.requires_grad}
    for weights in frozen:
        weights.data = weights.data.bfloat16()
    return frozen


def _optimizer(network: Network, rate: float) -> tuple[torch.optim.Optimizer, list[float]]:
    encoder = network.encoder
    rate = _ADAPTER_RATE if encoder.shape.adapter_units else rate
    rates = {encoder: rate, network.heads: _HEAD_RATE, network.priors: _PRIOR_RATE}
    groups = [{"params": [p for p in part.parameters() if p.requires_grad]} for part in rates]
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0, fused=True)
    return optimizer, list(rates.values())


def schedule_real(real: Sequence[Batch], steps: int) -> dict[int, Batch]:
    """Real errors are few, so they are spread over the second half, which leaves the most trace.

    At most every other step is theirs, or the network would forget the kinds that they lack.
    """
    batches = [*real] * _REAL_EPOCHS
    stride = max(steps // 2 // max(len(batches), 1), 2)
    return dict(zip(range(steps - 1, 0, -stride), batches, strict=False))


def _batches(injected: Callable[[int], list[Batch]], position: _Position) -> Iterator[Batch]:
    while True:
        for batch in injected(position.chunk)[position.batch :]:
            position.batch += 1
            yield batch
        position.chunk, position.batch = position.chunk + 1, 0


def _save(
    network: Network, optimizer: torch.optim.Optimizer, position: _Position, checkpoint: Path
) -> None:
    trained = {name: p.detach() for name, p in network.named_parameters() if p.requires_grad}
    state = {"network": trained, "optimizer": optimizer.state_dict(), "position": vars(position)}
    torch.save(state, partial := checkpoint.with_suffix(".partial"))
    partial.replace(checkpoint)
