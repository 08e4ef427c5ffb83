import json

from osimlint.project.settings import LANGUAGE_CHOICES


def test_vs_code_offers_every_language(pytestconfig):
    manifest = json.loads((pytestconfig.rootpath / "clients/vscode/package.json").read_bytes())
    setting = manifest["contributes"]["configuration"]["properties"]["osimlint.proseLanguage"]
    assert setting["enum"] == ["project", *LANGUAGE_CHOICES]
