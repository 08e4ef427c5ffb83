"""One run of the shipped models through each interface. The hook's is in test_install.py."""

import json

from lsp_client import running_editor
from osimlint import check
from random_edits import findings_after_edits

TEXT = """\
# Notes

It is one of the moist important questions.

# Haber

Seçim şampanyası dün başladı.

You can download the file form the server.

Bu karar ülke ekonomisi acısından çok önemli.
"""
FOUND = [
    (3, "moist", "most", "en"),
    (7, "şampanyası", "kampanyası", "tr"),
    (9, "form", "from", "en"),
    (11, "acısından", "açısından", "tr"),
]


def test_the_python_api():
    findings = check(TEXT, file_type="markdown")
    assert [(x.line, x.word, x.suggestions[0], x.language) for x in findings] == FOUND


def test_the_command_checks_caches_and_fixes(osimlint, tmp_path):
    cache = tmp_path / "cache"

    def findings(*options):
        environment = {"XDG_CACHE_HOME": cache, "ORT_DISABLE_TELEMETRY": 0}
        done = osimlint("--format", "json", *options, env=environment)
        assert (done.returncode, done.stderr) == (1, "")
        return json.loads(done.stdout)

    (file := tmp_path / "a.md").write_text(TEXT, encoding="utf-8")
    fresh = findings("--no-cache")
    assert [(x["line"], x["word"], x["suggestions"][0]) for x in fresh] == [x[:3] for x in FOUND]
    assert not cache.exists()  # Nor has ONNX Runtime stored a telemetry ID there.
    assert findings() == fresh
    file.write_text(f"{TEXT}\n", encoding="utf-8")  # A new text, whose passages are all cached.
    assert findings() == fresh
    osimlint("--fix", env={"XDG_CACHE_HOME": cache})
    assert "of the most important" in file.read_text(encoding="utf-8")


async def test_the_server_checks_explains_and_fixes(tmp_path):
    async with running_editor(tmp_path) as editor:
        document = editor.open(TEXT)
        assert await document.flagged() == [word for _, word, _, _ in FOUND]
        for _, word, suggestion, _ in FOUND:
            await document.status()
            assert suggestion in (await document.hover(word)).contents.value
            await document.choose(word, f'Change to "{suggestion}"')
        assert await document.flagged() == []


async def test_after_any_edits_the_server_agrees_with_the_command(osimlint, tmp_path):
    """Here a finding depends on the rest of its document, as the stand-in's never does."""
    async with running_editor(tmp_path) as editor:
        served, fresh = await findings_after_edits(editor, osimlint)
    assert served == fresh
