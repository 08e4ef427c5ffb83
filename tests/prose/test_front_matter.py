"""Settings at the top of a file are not prose, and a section between two rules is."""

import pytest

from osimlint.prose.formats import format_for_path, read_prose

SETTINGS = [
    "---\nlayout: Not these words\n\ntags:\n- nor these\n---\n",
    "---\n# a remark\n\nscript: >\n  Not these words.\n\n  Nor these.\n...\n",
    "---\n---\n",
    "+++\nlayout = 'Not these words'\n+++\n",
    '{\n  "layout": "Not these words"\n}\n',
    "---js\n{ layout: 'Not these words' }\n---\n",
]


def texts(source, name):
    return [block.text for block in read_prose(source, format_for_path(name)).blocks]


@pytest.mark.parametrize("name", ["a.md", "a.mdx", "a.html", "a.rst", "a.adoc", "a.tex"])
@pytest.mark.parametrize("settings", SETTINGS)
def test_front_matter_is_left_out_and_offsets_still_hold(name, settings):
    source = (settings + "The ferry left.\n").replace("\n", "\r\n")
    [block] = read_prose(source, format_for_path(name)).blocks
    assert block.text == "The ferry left."
    assert source[slice(*block.source_span(4, 9))] == "ferry"


@pytest.mark.parametrize("opening", ["# Tides", "Note: mind the tide.", "Tides"])
def test_a_section_between_rules_is_prose(opening):
    assert "The ferry left." in texts(f"---\n{opening}\n\nThe ferry left.\n\n---\n", "a.md")
