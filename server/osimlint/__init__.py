"""Finds real words written in place of their look-alikes."""

import os
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from osimlint.engine.finding import Finding
    from osimlint.engine.linter import Linter, check
    from osimlint.errors import OsimlintError
    from osimlint.model.relations import Neighbourhood, Relation, related

__version__ = "0.1.0"
__all__ = ["Finding", "Linter", "Neighbourhood", "OsimlintError", "Relation", "check", "related"]

# Unless this is set before it loads, ONNX Runtime stores a device ID and reports to its maker.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

# Imported on first use, because every run of the command passes through this file.
_HOMES = {
    "Finding": "engine.finding",
    "Linter": "engine.linter",
    "Neighbourhood": "model.relations",
    "OsimlintError": "errors",
    "Relation": "model.relations",
    "check": "engine.linter",
    "related": "model.relations",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
