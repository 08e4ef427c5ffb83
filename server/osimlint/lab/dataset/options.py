"""What a run of the generator can be told. The command imports this without the lab extra."""

STAGES = ("pool", "pairs", "relatedness", "filters")
SIMILARITIES = ("editsim", "over_ft23")
PATH_MEASURES = ("wup", "path", "lch")
CONTENT_MEASURES = ("lin", "jcn", "res")
MEASURES = PATH_MEASURES + CONTENT_MEASURES
WORD_CLASSES = {"noun": "n", "verb": "v"}
# In the order of the paper's Table 12.
FILTERS = (
    *("shared-root", "relatedness", "derivation", "type-hierarchy", "word-match"),
    *("type-blacklist", "type-pair", "affix"),
)
