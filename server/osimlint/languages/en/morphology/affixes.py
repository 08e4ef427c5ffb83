"""The affixes of English, as data.

Word classes are WordNet's letters: n noun, v verb, a adjective, r adverb.
"""

from dataclasses import dataclass
from enum import IntEnum


class Trust(IntEnum):
    """How far the spelling alone shows that a word holds an affix."""

    LEARNED = 0  # Not at all: tenant, comply.
    PRODUCTIVE = 1  # In a new word, but not in an established one: complier, corner.
    TRANSPARENT = 2  # Nearly always: darkness.


@dataclass(frozen=True, slots=True)
class Suffix:
    name: str
    spelling: str
    replaces: str
    """The letters at the end of the base that give way to the suffix."""
    attaches_to: str
    makes: str
    trust: Trust


def _suffixes(trust: Trust, table: str) -> list[Suffix]:
    """Read lines of `name, classes of the base, classes made, spelling[/letters replaced]...`."""
    return [
        Suffix(name, form.partition("/")[0], form.partition("/")[2], attaches_to, makes, trust)
        for name, attaches_to, makes, *forms in map(str.split, table.strip().splitlines())
        for form in forms
    ]


INFLECTIONS = _suffixes(
    Trust.TRANSPARENT,
    """
    s    nv nv  s es ies/y ves/f ves/fe men/man
    ed   v  va  ed
    ing  v  van ing ying/ie
    er   a  a   er
    est  a  a   est
    """,
)

DERIVATIONS = [
    *_suffixes(
        Trust.TRANSPARENT,
        """
        ness   anv n  ness
        ly     a   r  ly ly/le ly/ll ally
        less   nv  a  less
        ful    nv  an ful
        like   n   a  like
        ship   n   n  ship
        hood   na  n  hood
        ity    a   n  bility/ble
        ion    v   n  ization/ize isation/ise ification/ify
        ward   nar ar ward wards
        """,
    ),
    *_suffixes(
        Trust.PRODUCTIVE,
        """
        er     vna n  er
        able   vn  a  able able/ate
        ize    na  v  ize ise ize/y ise/y
        ify    na  v  ify ify/y
        ism    nav n  ism ism/y
        ist    nav na ist ist/y
        ity    a   n  ity
        ion    v   n  ation/ate
        ment   v   n  ment
        ish    na  a  ish
        al     n   a  al
        ic     n   a  ic ic/y
        y      n   a  y
        ed     n   a  ed
        ing    n   n  ing
        wise   n   r  wise
        esque  n   a  esque
        dom    na  n  dom
        """,
    ),
    *_suffixes(
        Trust.LEARNED,
        """
        er     nva n  ier yer eer er/y
        or     vn  n  or ator itor
        ee     vna n  ee ee/ate
        ess    n   n  ess ress/er ress/or
        able   vn  a  ible sible/d sible/de ssible/t icable/y
        ion    vna n  ion ation ition tion ication/y sion/d sion/de sion/t ssion/t ssion/de
        ion    v   n  ption/be ption/ve ution/ve action/y
        ive    vna an ive ative itive sive/d sive/de ssive/t ptive/be ptive/ve
        ory    vn  an ory atory
        ary    nva an ary
        ery    nva n  ery ry
        ant    vn  an ant ent ant/ate
        ance   vna n  ance ence ancy ency ance/ant ence/ent ancy/ant ency/ent ance/ate
        cy     na  n  cy cy/t cy/te cy/tic
        ity    an  n  ity ty ety ity/ous osity/ous
        ous    nv  a  ous ious eous uous ous/y ous/on ous/um ous/us
        al     nva an al ial ual ical ical/y al/um al/us al/a al/is tial/ce inal/en
        ar     nv  an ar ular/le ar/a ar/us
        ic     nva an ic atic etic tic istic ic/ia ic/a ic/us ic/um ic/is tic/sis tic/sm ic/ism
        ic     n   a  ric/er
        ics    nva n  ics ics/y
        ian    na  na ian an n ean ian/y ian/ics arian
        ist    na  na ist/ism ist/ic ist/ics ist/a
        ism    na  n  ism/ic
        ize    na  v  ize/ic ize/is atize
        ify    na  v  ify/ic
        ate    nav va ate iate uate ate/a ate/um ate/us ate/y
        age    nva n  age
        ure    vna n  ure ature
        ment   na  n  ment
        en     nav va en
        th     av  n  th
        ly     n   a  ly
        y      nva an y ey
        ie     nva n  ie
        ia     na  n  ia
        i      n   na i
        ac     n   na iac/ia iac/y
        ast    n   n  ast/asm
        ile    n   an ile
        itude  a   n  itude itude/ite
        arium  n   n  arium orium
        ana    n   n  ana/a iana
        aceae  n   n  aceae aceae/a aceae/um aceae/us
        idae   n   n  idae idae/a idae/us idae/is
        ine    nva an ine
        in     n   n  in
        ite    na  n  ite
        ide    n   n  ide
        ium    n   n  ium
        oid    n   an oid oid/a oid/us
        ese    n   na ese ese/a
        let    n   n  let
        ette   n   n  ette et
        ling   nva n  ling
        ster   nva n  ster
        some   nva a  some
        most   nar a  most
        fold   na  a  fold
        itis   n   n  itis itis/a itis/us
        osis   n   n  osis iasis
        """,
    ),
]

PREFIXES = {
    prefix: trust
    for trust, prefixes in {
        Trust.TRANSPARENT: """un non anti counter hyper inter micro mis multi pseudo semi super
            ultra macro mono nano neo poly proto quasi""",
        Trust.PRODUCTIVE: """re pre post de dis sub co mega mini meta auto mid intra trans extra
            fore""",
        Trust.LEARNED: """a ab ac ad af amphi an ante ap arch as at be bi circum com con contra di
            dys em en endo epi ex exo hemi hetero homo hypo il im in infra ir iso kilo mal
            milli centi omni pan para per peri pro retro supra sur syn tetra tri uni""",
    }.items()
    for prefix in prefixes.split()
}

# Particles form compounds as freely as a transparent prefix forms derivatives.
PARTICLES = frozenset({"over", "under", "out", "self"})

# Greek and Latin roots that are no words, or that mean something else as words: spelling → root.
FIRST_FORMS = {
    form: form
    for form in """aero agro anthropo archaeo astro audio biblio bio cardio chloro chromo chrono
        cosmo crypto cyber cyto dermato eco electro entomo ethno ferro gastro geo helio hemato
        hemo histo hydro hygro ideo immuno litho magneto morpho myo necro neuro nitro ortho osteo
        paleo patho petro pharmaco philo phono photo physio phyto psycho pyro radio seismo socio
        spectro stereo techno tele theo thermo topo xeno zoo""".split()  # noqa: SIM905
}
LAST_FORMS = {
    "logy": ("log", "y"),
    "graphy": ("graph", "y"),
    "graph": ("graph", ""),
    "gram": ("gram", ""),
    "metry": ("meter", "y"),
    "meter": ("meter", ""),
    "scopy": ("scope", "y"),
    "scope": ("scope", ""),
    "phony": ("phone", "y"),
    "phone": ("phone", ""),
    "nomy": ("nom", "y"),
    "pathy": ("patho", "y"),
    "tomy": ("tom", "y"),
    "ectomy": ("tom", "y"),
    "cracy": ("crat", "y"),
    "crat": ("crat", ""),
    "phile": ("philo", ""),
    "philia": ("philo", "ia"),
    "phobe": ("phobia", ""),
    "phobia": ("phobia", ""),
    "mania": ("mania", ""),
    "cyte": ("cyto", ""),
    "phyte": ("phyto", ""),
    "gen": ("gene", ""),
    "genic": ("gene", "ic"),
    "geny": ("gene", "y"),
    "genesis": ("gene", "sis"),
    "morph": ("morpho", ""),
    "morphic": ("morpho", "ic"),
    "morphism": ("morpho", "ism"),
    "lysis": ("lysis", ""),
    "plasm": ("plasm", ""),
    "plasty": ("plast", "y"),
    "therapy": ("therapy", ""),
    "sphere": ("sphere", ""),
    "gamy": ("gam", "y"),
    "latry": ("latr", "y"),
    "mancy": ("manc", "y"),
    "sophy": ("soph", "y"),
}

CLITICS = frozenset({"s", "d", "ll", "m", "re", "ve"})
CHANGED_BEFORE_NOT = {"ca": "can", "wo": "will", "sha": "shall", "ai": "be"}

# British letters and their American counterparts, as regular expressions.
RESPELLINGS = (
    (r"(?<=..)our", "or"),
    (r"(?<=...)([iy])s(?=e|ing|a[bt])", r"\1z"),
    (r"(?<=.[bcgtv])re(?=s?$)", "er"),
    (r"(?<=..)ence", "ense"),
    (r"(?<=..)ogue", "og"),
    (r"[ao]e(?=..)", "e"),
    (r"(?<=..)ll(?=[eioa])", "l"),
    (r"(?<=..[aeiou])l(?=$|ment|ful)", "ll"),
    (r"(?<=dg)e(?=ment)", ""),
    (r"mme$", "m"),
    (r"(?<=.)oul", "ol"),
    (r"ph", "f"),
    (r"ey", "ay"),
    (r"ey$", "y"),
    (r"^sc", "sk"),
)
