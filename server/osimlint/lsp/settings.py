"""The `osimlint` section of the editor's settings."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from lsprotocol.types import DiagnosticSeverity

from osimlint.project.settings import ConfigError

SECTION = "osimlint"
ORIGIN = "editor settings"
_SEVERITIES = {severity.name.lower(): severity for severity in DiagnosticSeverity}


@dataclass(frozen=True)
class EditorSettings:
    severity: DiagnosticSeverity = DiagnosticSeverity.Warning
    overrides: Mapping[str, object] = field(default_factory=dict)
    """Keys of the configuration file, which win over it."""

    @classmethod
    def parse(cls, section: object) -> EditorSettings:
        # An empty Lua table arrives as a list, and an unset key as null.
        table = section or {}
        if not isinstance(table, dict):
            raise ConfigError(f"{ORIGIN}: {SECTION} must be a table, not {section!r}")
        overrides = {key: value for key, value in table.items() if value is not None}
        name = str(overrides.pop("severity", cls.severity.name.lower()))
        if name not in _SEVERITIES:
            raise ConfigError(
                f"{ORIGIN}: severity: {name!r} is not one of {', '.join(_SEVERITIES)}"
            )
        return cls(_SEVERITIES[name], overrides)
