"""Loads all that the detector needs of a model, and refuses one that is damaged."""

from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from osimlint.detect.document import Support
from osimlint.detect.scorers import Scorers
from osimlint.errors import OsimlintError
from osimlint.model.manifest import Manifest, damaged, verify
from osimlint.model.migration import adaptation_of, lender_of
from osimlint.model.model import Model


class Loaded(NamedTuple):
    model: Model
    scorers: Scorers
    support: Support
    fingerprint: str


def load(manifest: Manifest) -> Loaded:
    lender = lender_of(manifest)
    with ThreadPoolExecutor(1) as beside:
        verified = beside.submit(verify, lender)
        try:
            model = Model(manifest.folder, manifest.language, lender.folder)
            support = Support(adaptation_of(manifest), model.lexicon)
            return Loaded(model, Scorers.load(lender.folder), support, manifest.fingerprint)
        except OsimlintError:
            raise
        except Exception as error:  # ONNX Runtime and the tokenizer raise nothing narrower.
            raise damaged(manifest.folder, error) from error
        finally:
            verified.result()
