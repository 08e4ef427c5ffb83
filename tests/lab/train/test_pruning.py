"""Pruning loses nothing where the directions and units that it drops do no work."""

from types import SimpleNamespace

import torch

from osimlint.lab.train.networks.encoder import Encoder, Shape, padded_attention
from osimlint.lab.train.tagger import pruning


def test_a_layer_with_room_to_spare_gives_what_it_gave(monkeypatch):
    monkeypatch.setattr(pruning, "mixed_precision", torch.no_grad)
    torch.manual_seed(0)
    encoder = Encoder(Shape(1, 1, 32, 2, 1, 1e-5), 32, [16]).requires_grad_(False)
    [layer] = encoder.layers
    layer.query.weight.mul_(10)  # So that attention is far from even.
    idle = torch.arange(32) % 4 > 0
    layer.query.weight[idle] = layer.query.bias[idle] = 0
    layer.attended.weight[:, idle] = layer.narrow.weight[:, 8:] = 0
    batch = SimpleNamespace(states=torch.randn(50, 20, 32), visible=torch.ones(50, 20).bool())

    def read(batch):
        return layer(batch.states, batch.states, padded_attention(batch.visible))

    before, network = read(batch), SimpleNamespace(encoder=encoder, read=read)
    pruning.prune_layers(network, [batch], pruning.Widths(8, 8, 8))
    assert (layer.query.out_features, layer.widen.out_features) == (16, 8)
    torch.testing.assert_close(read(batch), before, atol=0.02, rtol=0)
