"""The options that stand for keys of the configuration."""

import argparse

_KEYS = ("sensitivity", "language", "model")


def given_settings(args: argparse.Namespace) -> dict[str, object]:
    return {key: value for key in _KEYS if (value := getattr(args, key))}
