"""The ways into the command."""

import re

import pytest
import yaml

from osimlint.cli.main import COMMANDS
from osimlint.prose.formats import FORMATS


@pytest.mark.parametrize("name", COMMANDS)
def test_every_subcommand_is_reached(name, osimlint):
    result = osimlint(*name.split(), "--help")
    assert (result.returncode, result.stderr) == (0, "")
    assert re.match(rf"usage: osimlint \[?{name}\b", result.stdout)


def test_the_hook_is_given_every_supported_type(pytestconfig):
    hook, _ = yaml.safe_load((pytestconfig.rootpath / ".pre-commit-hooks.yaml").read_text())
    names = [pattern.replace("*", "docs/a") for each in FORMATS for pattern in each.patterns]
    assert [name for name in names if not re.search(hook["files"], name)] == []
