import json

from osimlint.project.settings import LANGUAGE_CHOICES
from osimlint.prose.formats import FORMATS, format_for_language_id


def test_vs_code_activates_on_the_formats_that_an_editor_can_hold(pytestconfig):
    manifest = json.loads((pytestconfig.rootpath / "clients/vscode/package.json").read_bytes())
    activating = {event.removeprefix("onLanguage:") for event in manifest["activationEvents"]}
    formats = {language: format_for_language_id(language) for language in activating}
    assert set(formats.values()) == {format for format in FORMATS if format.rewritable}
    setting = manifest["contributes"]["configuration"]["properties"]["osimlint.languages"]
    assert set(setting["default"]) == {each for each in activating if formats[each].on_by_default}


def test_vs_code_offers_every_language(pytestconfig):
    manifest = json.loads((pytestconfig.rootpath / "clients/vscode/package.json").read_bytes())
    setting = manifest["contributes"]["configuration"]["properties"]["osimlint.proseLanguage"]
    assert setting["enum"] == ["project", *LANGUAGE_CHOICES]
