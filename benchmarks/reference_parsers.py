"""What the reference parser of each format takes for prose and for code.

Each function turns a file into passages. In a passage, code stands between two `CODE` marks. What a
parser does not know, such as a project's own directive or macro, is neither prose nor code, and
stands between two `UNKNOWN` marks.
"""

import json
import re
import subprocess
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from docutils import frontend, nodes, utils
from docutils.parsers import rst

from osimlint.project.sources import load_source

CODE = "\ue000"
BREAK = "\ue001"
UNKNOWN = "\ue002"

ASCIIDOCTOR = """
const options = { safe: "secure", attributes: { showtitle: "", experimental: "" } };
require("stream/consumers").text(process.stdin)
  .then((text) => require("@asciidoctor/core").convert(text, options))
  .then((html) => process.stdout.write(html));
"""
MDX = """
const parser = require("remark").remark();
for (const name of ["mdx", "gfm", "frontmatter"]) parser.use(require(`remark-${name}`).default);
require("stream/consumers").text(process.stdin)
  .then((text) => process.stdout.write(JSON.stringify(parser.parse(text))));
"""
MDX_BLOCKS = {"paragraph", "heading", "tableCell", "code", "mdxjsEsm", "mdxFlowExpression"}
MDX_CODE = {"code", "inlineCode", "mdxjsEsm", "mdxFlowExpression", "mdxTextExpression"}
SWEAVE_CHUNK = re.compile(r"^<<[^\n]*>>=[^\n]*(.*?)^(?:@[^\n]*|(?=<<[^\n]*>>=))", re.M | re.S)
VERSE = re.compile(r'<pre class="content">(.*?)</pre>', re.DOTALL)
BARE_PRE = re.compile(r"<pre\b[^>]*>(?!<code)(.*?)</pre>", re.DOTALL)
PANDOC_CODE = {"Code", "CodeBlock", "Math"}
PANDOC_BLOCKS = {"Para", "Plain", "Header", "CodeBlock", "Note", "DefinitionList"}
DOCUTILS_CODE = (nodes.literal, nodes.literal_block, nodes.doctest_block, nodes.math_block)
DOCUTILS_CODE += (nodes.math, nodes.raw, nodes.option_group)
# Each project says for itself what the default role, a "title reference", means.
DOCUTILS_UNKNOWN = (nodes.problematic, nodes.system_message, nodes.title_reference, nodes.comment)
DOCUTILS_UNKNOWN += (nodes.label, nodes.footnote_reference, nodes.citation_reference)
DOCUTILS_UNKNOWN += (nodes.substitution_reference,)
SPHINX_CONTAINERS = """function class method attribute data exception module describe option envvar
    confval seealso glossary only versionadded versionchanged deprecated"""


def run(command: list[str], source: Path | str) -> str:
    if isinstance(source, Path) and source.suffix in (".docx", ".odt"):
        data = source.read_bytes()
    else:
        data = (source if isinstance(source, str) else load_source(source).text).encode()
    done = subprocess.run(command, input=data, capture_output=True, check=True, timeout=120)
    return done.stdout.decode()


def by_pandoc(format: str, source: Path | str) -> list[str]:
    document = json.loads(run(["pandoc", "--sandbox", "--from", format, "--to", "json"], source))
    # Only in LaTeX are these part of the text; elsewhere they are front matter.
    fields = ("title", "abstract") if format.startswith("latex") else ()
    tree = [*(document["meta"].get(field) for field in fields), document["blocks"]]
    return "".join(pandoc_text(tree)).split(BREAK)


def pandoc_text(node: Any) -> Iterator[str]:
    if isinstance(node, list):
        for child in node:
            yield from pandoc_text(child)
    elif isinstance(node, dict):
        kind, content = node.get("t"), node.get("c")
        yield BREAK * (kind in PANDOC_BLOCKS)
        if kind == "Str":
            yield content
        elif kind in PANDOC_CODE:
            yield CODE + content[1] + CODE
        elif kind in ("RawInline", "RawBlock", "Cite"):
            yield UNKNOWN + ("" if kind == "Cite" else content[1]) + UNKNOWN
        elif kind in ("Space", "SoftBreak", "LineBreak"):
            yield " "
        else:
            yield from pandoc_text(content)
        yield BREAK * (kind in PANDOC_BLOCKS)


def by_sweave(path: Path) -> list[str]:
    """Pandoc knows no chunks, so each is first made the listing that Sweave prints."""
    text = SWEAVE_CHUNK.sub(r"\\begin{verbatim}\1\\end{verbatim}\n", load_source(path).text)
    return by_pandoc("latex+raw_tex", text)


def by_remark(path: Path) -> list[str]:
    return "".join(remark_text(json.loads(run(["node", "--eval", MDX], path)))).split(BREAK)


def remark_text(node: dict[str, Any]) -> Iterator[str]:
    edge = BREAK * (node["type"] in MDX_BLOCKS)
    yield edge
    if node["type"] in MDX_CODE:
        yield CODE + node["value"] + CODE
    elif node["type"] == "text":
        yield node["value"]
    for child in node.get("children", ()):
        yield from remark_text(child)
    yield edge


def by_asciidoctor(path: Path) -> list[str]:
    page = run(["node", "--eval", ASCIIDOCTOR], path)
    # Verse is prose, though it is set in a "pre" element.
    return by_html(VERSE.sub(r"<p>\1</p>", page))


def by_html(source: Path | str) -> list[str]:
    """Pandoc 3 takes a "pre" element for code only if it holds a "code" element."""
    page = source if isinstance(source, str) else load_source(source).text
    return by_pandoc("html", BARE_PRE.sub(r"<pre><code>\1</code></pre>", page))


class SphinxContainer(rst.Directive):
    """Lets docutils read the bodies of Sphinx's commonest directives."""

    optional_arguments = 1
    final_argument_whitespace = has_content = True

    def run(self) -> list[nodes.Node]:
        body = nodes.container()
        self.state.nested_parse(self.content, self.content_offset, body)
        return [body]


def by_docutils(path: Path) -> list[str]:
    for name in SPHINX_CONTAINERS.split():
        rst.directives.register_directive(name, SphinxContainer)
    settings = frontend.get_default_settings(rst.Parser)
    settings.report_level = settings.halt_level = 5
    settings.file_insertion_enabled = False
    settings.syntax_highlight = "none"
    document = utils.new_document("", settings)
    rst.Parser().parse(load_source(path).text, document)
    return "".join(docutils_text(document)).split(BREAK)


def docutils_text(node: nodes.Node) -> Iterator[str]:
    edge = "" if isinstance(node, nodes.Inline | nodes.Text) else BREAK
    yield edge
    if isinstance(node, DOCUTILS_UNKNOWN):
        yield UNKNOWN * 2
    elif isinstance(node, DOCUTILS_CODE):
        yield CODE + node.astext() + CODE
    elif isinstance(node, nodes.Text):
        yield node.astext()
    else:
        for child in node.children:
            yield from docutils_text(child)
    yield edge


# By the name of the file type.
PARSERS: dict[str, Callable[[Path], list[str]]] = {
    "rst": by_docutils,
    "asciidoc": by_asciidoctor,
    "latex": partial(by_pandoc, "latex+raw_tex"),
    "markdown": partial(by_pandoc, "gfm+footnotes+tex_math_dollars+yaml_metadata_block"),
    "html": by_html,
    "mdx": by_remark,
    "sweave": by_sweave,
    "notebook": partial(by_pandoc, "ipynb"),
    **{name: partial(by_pandoc, name) for name in ("docx", "odt", "org", "typst")},
}
