"""Trains word spaces: the root space of a model, and the five kinds that the paper compares."""
