"""Trains word spaces: the root space of a model, and the five kinds that the paper compares."""

from osimlint.lab.train.space.shipped import train_space

__all__ = ["train_space"]
