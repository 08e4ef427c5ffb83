"""The shipped model, through the Python API and the command."""

import json
import random
import textwrap

import pytest

from osimlint import Linter

ERROR = "She poured a glass of water and sat down at the kitchen fable to read the letter."
OTHER_ERROR = "The old man put on his coat and hat and walked out of the front doom to the street."
FILLER = [
    "The harbour was quiet that morning, and the boats lay still on the water.",
    "Nobody in the village could remember a colder winter.",
    "He walked to the station, bought a ticket and waited for the train.",
    "They had lived in the same house for nearly forty years.",
    "When the rain stopped, the children ran out into the garden.",
    "Her brother wrote to her twice a month, and she kept every letter.",
    "The road climbed through the woods and came out above the lake.",
    "It was late in the evening before the last of the guests went home.",
]


@pytest.fixture(scope="module")
def linter():
    return Linter()


def fixes(linter, text, **settings):
    return [(each.word, each.suggestions[0]) for each in linter.check(text, **settings)]


@pytest.mark.parametrize(
    ("text", "word", "suggestion", "code"),
    [
        ("Souffle the dataset for analysis.", "Souffle", "Shuffle", "unrelated-word"),
        (
            "The jury read the law, and the fudge ended the trial.",
            "fudge",
            "judge",
            "unrelated-word",
        ),
        ("This version is much faster then the old one.", "then", "than", "confused-word"),
        ("You first week at the office will be busy.", "You", "Your", "confused-word"),
        ("The dog wagged it's tail when we came home.", "it's", "its", "confused-word"),
        ("The new tax had little affect on prices.", "affect", "effect", "confused-word"),
        ("We finished the work with out any help.", "with out", "without", "split-word"),
        ("The results maybe wrong if the file is empty.", "maybe", "may be", "joined-words"),
        ("He left the keys on the the table.", "the the", "the", "doubled-word"),
        ("They made him the escape goat.", "escape goat", "scapegoat", "misheard-phrase"),
        ("She moved to the Untied States last year.", "Untied", "United", "confused-word"),
        ("DO NOT LOOSE YOUR TICKET", "LOOSE", "LOSE", "confused-word"),
        ("Note: Their is no way to undo this.", "Their", "There", "confused-word"),
    ],
)
def test_an_error_gets_its_fix_and_code(linter, text, word, suggestion, code):
    [finding] = linter.check(text)
    assert (finding.word, finding.suggestions[0], finding.code) == (word, suggestion, code)
    assert text[finding.start : finding.end] == word
    assert linter.check(text.replace(word, suggestion)) == []


def test_a_suggestion_takes_the_apostrophe_of_its_text(linter):
    text = "We don’t know why, but I think its going to rain before the end of the day."
    assert fixes(linter, text) == [("its", "it’s")]
    assert fixes(linter, text.replace("’", "'")) == [("its", "it's")]


@pytest.mark.parametrize(
    "text",
    [
        "Bake the souffle for twenty minutes, until it has risen and turned golden.",
        "We sent the report to Anna Fable and to the FORM team in Ealing last week.",
        "Call `souffle(dataset)` or souffle_dataset() before you split the data.",
        "The dataset is at https://example.org/souffle/the/dataset and in data/souffle.csv.",
        "The colour of the grey tyres in the centre was a matter of judgement for the neighbours.",
        "The color of the gray tires in the center was a matter of judgment for the neighbors.",
        "These methods return tuples containing some SQL, and each of the backends uses enums.",
        "You need a licence to practise medicine, and they will pay you by cheque.",
        "The road map for each time zone is on the web site, under the file name that you chose.",
        "She had had enough, and he knew that that was the end of it.",
        "Le chat dort sur la table pendant que les enfants jouent dans le jardin avec leur père.",
        "Der Hund lag den ganzen Tag in der Sonne, und die Kinder spielten hinter dem Haus.",
        "El perro come pan en la casa, y los niños van al mar con su padre por la tarde.",
        "Il cane dorme sotto la tavola e i bambini sono in giardino con la madre.",
        "Het was een lange dag en we hebben het boek van de man in de tuin gelezen.",
        "Bu sabah erken kalktım ve annem ile birlikte pazara gidip taze sebze aldım.",
        "Lorem ipsum dolor sit amet, consectetur adipiscing elit, sed do eiusmod tempor.",
        "Он долго смотрел в окно. 今日は天気がいいです。",
    ],
)
def test_right_words_names_code_and_other_languages_raise_nothing(linter, text):
    assert fixes(linter, text) == []


def test_beside_another_language_only_english_is_checked(linter):
    french = "Nous avons choisi cette ville parce que nos enfants aiment beaucoup la mer."
    assert fixes(linter, f"{french}\n\nLe pain du chef\n\n{french}") == []
    assert fixes(linter, f"{french}\n\nMuch faster then before\n\n{french}") == [("then", "than")]
    assert fixes(linter, f"{french}\n\n{ERROR}\n\n{french}") == [("fable", "table")]


def test_an_error_that_the_writer_makes_every_time_is_still_found(linter):
    text = """\
We build the program from source. The complier turns each source file into machine code.

If the complier finds a syntax error in the code, it prints a message and stops.

Pass this flag to the complier to turn on optimization of the generated code."""
    assert fixes(linter, text) == [("complier", "compiler")] * 3
    assert fixes(linter, text.replace("\n\n", " "))[:1] == [("complier", "compiler")]


@pytest.mark.xfail(reason="in so short a text, a few uses do not vouch for a word", strict=True)
def test_a_documents_own_terms_and_names_stay_quiet(linter):
    text = """\
The owner of a wallet may approve a spender. A spender can move tokens up to an agreed limit.

Once the limit is used up, the spender has to ask again. The owner can revoke a spender at any time.

The contract emits an event with the address of the spender. Mr Manger wrote that part of it.

If the spender is the zero address, the call fails. Ask Manger for the details."""
    assert fixes(linter, text) == []


@pytest.mark.parametrize("quotes", ['""', "“”"])
def test_an_error_that_recurs_inside_quotes_is_found_each_time(linter, quotes):
    lines = [
        "The complier turns each source file into machine code.",
        "If the complier finds a syntax error in the code, it stops.",
        "Pass this flag to the complier to optimize the generated code.",
    ]
    text = "\n\n".join(f"He wrote, {quotes[0]}{line}{quotes[1]}" for line in lines)
    assert fixes(linter, text) == [("complier", "compiler")] * 3


def test_each_sensitivity_finds_all_that_a_lower_one_does(linter):
    doubtful = ["They sell stationary.", "He gave his assent to the summit."]
    texts = [ERROR, "Lincoln emaciated the slaves.", *doubtful, *FILLER]
    low, default, high = (
        {each.word for text in texts for each in linter.check(text, sensitivity=level)}
        for level in ("low", "default", "high")
    )
    assert low <= default <= high
    assert low and low != high


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("layout", ["wrapped", "one line", "a paragraph a line", "no full stops"])
def test_an_error_is_found_wherever_the_cuts_of_a_long_text_fall(linter, layout, seed):
    rng = random.Random(seed)
    sentences = [*FILLER, *FILLER[:4], ERROR, OTHER_ERROR]
    rng.shuffle(sentences)
    text = {
        "wrapped": textwrap.fill(" ".join(sentences), rng.randrange(40, 100)),
        "one line": " ".join(sentences),
        "a paragraph a line": "\n".join(" ".join(sentences[at : at + 7]) for at in (0, 7)),
        "no full stops": " ".join(sentences).replace(".", ";"),
    }[layout]
    assert sorted(fixes(linter, text)) == [("doom", "door"), ("fable", "table")]


def test_findings_depend_neither_on_other_files_nor_on_threads(osimlint, tmp_path):
    rng = random.Random(0)
    for number in range(101):
        sentences = rng.sample([*FILLER, ERROR], 2)
        (tmp_path / f"{number}.txt").write_text(
            f"On day {number}, it snowed. {' '.join(sentences)}"
        )
    (tmp_path / "50.txt").write_text(f"{FILLER[0]} {ERROR}\n\nIt is colder then it was.")

    def findings(*arguments):
        done = osimlint("--no-cache", "--sensitivity", "high", "--format", "json", *arguments)
        return [each for each in json.loads(done.stdout) if each["path"] == "50.txt"]

    alone = findings("--jobs", "1", "50.txt")
    assert [each["word"] for each in alone] == ["fable", "then"]
    assert findings("--jobs", "1", ".") == findings("--jobs", "5", ".") == alone
