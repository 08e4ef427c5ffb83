import re

from lsprotocol import types

from osimlint.lsp.diagnostics import markup


async def test_hover_explains_a_finding(any_editor, awkward_text):
    document = any_editor.open(awkward_text)
    [found] = await document.diagnostics()
    hover = await document.hover("moist")
    assert hover.range == found.range
    assert hover.contents.kind == types.MarkupKind.Markdown
    text = re.sub(r"\\(.)", r"\1", hover.contents.value)
    assert '"most"' in text
    assert text != found.message
    assert await document.hover("questions") is None


def test_a_writers_text_stays_text():
    escaped = markup("![a](b) <i> *c* `d`", markdown=True).value
    assert escaped == r"\!\[a\]\(b\) \<i\> \*c\* \`d\`"
