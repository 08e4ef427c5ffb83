"""What marks a text as English."""

from osimlint.languages.profile import LanguageProfile

# Not "a", "an", "at", "but", "can", "in", "it", "not" or "on", which are Turkish words too.
_WORDS = """
    about after all also and any are as be because been before being between both by could did
    does each for from had has have he him his how if into is its may more most must of one only
    or other our out said she should so some such than that the their them then there these they
    this those through to two up use used was we were what when where which while who why will
    with would you your
"""

PROFILE = LanguageProfile(
    name="English",
    code_page="cp1252",
    words=frozenset(_WORDS.split()),
    shapes={
        r"^(?:a|an|at|but|can|in|it|my|no|not|on)$": 1,
        r"..(?:ing|ed|ly|tions?|ness|ous|ful)$|n't$|'(?:s|re|ll|ve)$": 1,
        r"[tswg]h|ee|oo|ea|ow|ck": 0.5,
        r"[^a-z']": -2,
    },
)
