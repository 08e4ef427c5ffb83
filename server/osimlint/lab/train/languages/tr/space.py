"""The Turkish root space."""

from osimlint.lab.train.languages import Workshop


def build_space(shop: Workshop) -> None:
    raise NotImplementedError
