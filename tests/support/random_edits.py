"""Edits documents at random, to compare the server's diagnostics with the command's findings."""

import asyncio
import json
import random

from lsprotocol.types import Position

SENTENCES = [
    "It is one of the moist important questions. ",
    "Souffle the dataset for analysis. ",
    "We are looking froward to it. ",
    "Thank you fro your help. ",
    "They left there coats in the hall. ",
    "The train was late again. ",
]
SCRAPS = [
    *(" ", "\n", "\r\n", "\r", "\n\n", "\f", "\u2028"),
    *("😀", "e\u0301", "’", "moist", "."),
    *("*", "`", "- ", "# ", "% ", "{", "```\n", "<!-- osimlint: ignore -->"),
]
NAMES = ["a.md", "b.md", "c.md", "d.html", "e.rst", "f.tex", "g.txt"]
ROUNDS = 20


def random_splice(chance, text):
    # No editor puts the cursor between CR and LF.
    places = [at for at in range(len(text) + 1) if text[at - 1 : at + 1] != "\r\n"]
    first = chance.randrange(len(places))
    last = min(first + chance.choice([0, 0, 1, 3, 25]), len(places) - 1)
    new = chance.choice(["", chance.choice(SCRAPS), f"\n\n{chance.choice(SENTENCES)}"])
    return places[first], places[last], new


async def edit_at_random(document, chance):
    for _ in range(ROUNDS):
        text, splices = document.text, []
        for _ in range(chance.choice([1, 1, 4])):
            splices.append(splice := random_splice(chance, text))
            text = text[: splice[0]] + splice[2] + text[splice[1] :]
        if chance.random() < 0.15:
            document.rewrite(text)
        else:
            document.splice(*splices)
        # Some edits meet a finished check, some a running one, and some none yet.
        await asyncio.sleep(chance.choice([0, 0, 0.16, 0.3]))


async def findings_after_edits(editor, osimlint):
    """The server's, and those of a fresh run of the command."""
    documents, editing = {}, []
    for name in NAMES:
        chance = random.Random(f"{editor.encoding} {name}")
        text = "".join(
            each + chance.choice(["", "\r\n\r\n"]) for each in chance.choices(SENTENCES, k=20)
        )
        document = documents[name] = editor.open(text, name)
        editing.append(edit_at_random(document, chance))
    await asyncio.gather(*editing)

    served = []
    for name, document in documents.items():
        editor.write(name, document.text)
        for each in await document.diagnostics():
            start, end = document.offset(each.range.start), document.offset(each.range.end)
            line_start = document.offset(Position(each.range.start.line, 0))
            end_line_start = document.offset(Position(each.range.end.line, 0))
            place = each.range.start.line + 1, start - line_start + 1, end - end_line_start + 1
            served.append((name, *place, each.code, each.message))

    command = osimlint("--no-cache", "--format", "json", *NAMES)
    assert command.returncode == 1, command.stderr
    keys = "path", "line", "column", "end_column", "code", "message"
    return served, [tuple(map(each.get, keys)) for each in json.loads(command.stdout)]
