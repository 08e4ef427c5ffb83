"""A fixture for the tests of the trainer."""

import argparse
import io
import logging
from contextlib import chdir, redirect_stderr
from unittest.mock import patch

import pytest

from osimlint.lab.train import command


@pytest.fixture(scope="session")
def train():
    """Runs `osimlint train` in this process, which imports torch once, and returns its log."""
    command.add_arguments(parser := argparse.ArgumentParser())

    def run(folder, *arguments):
        with (
            # Batches that suit a tiny model, and make it quicker to train and to export.
            patch("osimlint.lab.train.tagger.examples._BATCH_PIECES", 700),
            patch("osimlint.lab.train.tagger.graph.BATCH_SIZE", 2),
            # With pytest's handlers on it, the exporter would log each step of its tracing.
            patch.object(logging.getLogger("torch.__trace"), "handlers", []),
            chdir(folder),
            redirect_stderr(io.StringIO()) as log,
        ):
            assert command.run(parser.parse_args(arguments)) == 0
        return log.getvalue()

    return run
