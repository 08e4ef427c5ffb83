"""Gives a word back its circumflex, which the lexicon leaves out."""

from collections.abc import Sequence

from osimlint.languages.tr.morphology.letters import fold
from osimlint.languages.tr.morphology.parser import Parse

# It softens a k or a g, or marks a long vowel that careful writers still show.
_NEEDED = """
    âciz âdeta ahkâm âlim aşikâr bekâr bekâret camekân cüretkâr dergâh dükkân erkân fedakâr
    günahkâr güzergâh hâkim hâkimiyet harekât hikâye hilekâr hizmetkâr hükûmet hünkâr ikametgâh
    imkân inkâr iskân istihkâm isyankâr itaatkâr kâbus kâfi kâfir kâğıt kâh kâhin kâhya kâinat
    kâkül kanaatkâr karargâh kâse kâşif kâtip mahkûm mahkûmiyet malikâne mekân meskûn mezkûr
    muhafazakâr mükâfat namazgâh nikâh ordugâh pekâlâ rekât rengârenk riyakâr rüzgâr sahtekâr
    sanatkâr sitemkâr sükûn sükûnet sükût şikâyet tekâmül tezgâh topyekûn vekâlet vekâleten
    vekâletname yadigâr yegâne zanaatkâr zekâ zekât
"""
# Without it, each is another word. The first kind are commoner than that word.
_USUAL, _OCCASIONAL = "âlem âşık hâlâ vâris", "âdet dâhi kâr şûra yâr"
_NEEDING, _USUALLY, _SOMETIMES = (
    {fold(word): word for word in words.split()} for words in (_NEEDED, _USUAL, _OCCASIONAL)
)


def with_circumflex(word: str, parses: Sequence[Parse]) -> list[str]:
    """The ways to spell a folded word, likeliest first."""
    headwords = [parse.stem.headword for parse in parses]
    if needing := next(filter(_NEEDING.__contains__, headwords), None):
        return [_marked(word, _NEEDING[needing])]
    for headword in headwords[:1]:
        if headword in _USUALLY:
            return [_marked(word, _USUALLY[headword]), word]
        if headword in _SOMETIMES:
            return [word, _marked(word, _SOMETIMES[headword])]
    return [word]


def with_u_umlaut(word: str, parses: Sequence[Parse]) -> str:
    """Writers spell û as u or as ü, and mean the same word."""
    return fold(with_circumflex(word, parses)[0].replace("û", "ü"))


def _marked(word: str, headword: str) -> str:
    """Letter by letter, as a stem's last letters may change: kâğıt, kâğıdı."""
    pairs = zip(word, headword.ljust(len(word)), strict=False)
    return "".join(marked if fold(marked) == letter else letter for letter, marked in pairs)
