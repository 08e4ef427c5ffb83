"""Python runs this at the start of each process that has this folder on its PYTHONPATH."""

import importlib.util
import os
import sys
from importlib.machinery import PathFinder, SourceFileLoader
from pathlib import Path


class StandInLoader(SourceFileLoader):
    """Waits for the detector's import, so that a run which needs no model loads no numpy."""

    @classmethod
    def find_spec(cls, name, path, target=None):
        if name != "osimlint.detect.detector":
            return None
        spec = PathFinder.find_spec(name, path)
        spec.loader = cls(name, spec.origin)
        return spec

    def exec_module(self, module):
        super().exec_module(module)
        importlib.import_module("stand_in").install(module)


sys.meta_path.insert(0, StandInLoader)

if marker := os.environ.get("HIDE_TURKISH_WHILE"):
    find_spec = importlib.util.find_spec
    importlib.util.find_spec = lambda name, package=None: (
        None if name == "osimlint_tr" and Path(marker).exists() else find_spec(name, package)
    )
