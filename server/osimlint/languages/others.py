"""What marks a text as being in some language that osimlint has no model for."""

from osimlint.languages.profile import LanguageProfile

# Very common words that are neither English nor Turkish.
_WORDS = {
    "French": "au aux avec ce ces cette dans des du elle est et il je le les leur mais nous ou par"
    " pas peut pour qui sont sur un une vous",
    "Spanish and Catalan": "amb como con del el els es esta este la las lo los para pero por puede"
    " que se sus una y",
    "Portuguese": "ao dos em foi mas nos os pode seu sua um uma",
    "Italian": "alla anche che dei della delle di essere gli nel nella non questo sono",
    "German": "auch auf aus bei das dem den der die ein eine einen ich im ist kann mit nach nicht"
    " oder sich sie sind und von werden wir wird zu zum zur",
    "Dutch": "aan bij dat deze dit een geen het ik kan naar niet te van voor worden wordt zijn",
    "Scandinavian": "af att av det eller en er ett fra har ikke inte jag jeg med och og som til",
    "Slavic": "dla jest jako jsou na nebo nie od po pro przez si ze",
    "Finnish, Estonian and Hungarian": "az egy ei hogy ja kui meg mutta nem ole ovat tai vagy voi",
    "Romanian": "cu din nu pe pentru sau",
    "Indonesian": "adalah akan atau dalam dan dari dengan ini itu tidak untuk yang",
}

PROFILE = LanguageProfile(
    name="another language",
    code_page="cp1252",
    words=frozenset(" ".join(_WORDS.values()).split()),
    shapes={
        r"^(?:al|da|de|e|ne|o|per)$|^(?:[cdjlmnst]|qu|dell|all)'[aeiouhàéèê].": 1,
        r"[^a-z'çğıöşü]": 1.5,
        r"[çöü]": 0.7,
        r"..[aiou]$|sch[^o]|[^aeiouy]z|z[^aeiouyzl]|aa|ii|uu|kk|ij|[^aeioudbn]j": 0.5,
        r"..(?:ung|ungen|ez|eur|ique|ado|ada|dad|cion|zione|mente|heit|keit|lich)$": 1,
        r"[ığş]": -3,
        r"^(?:at|but|can|it|my|not)$|..(?:ed|ly|ness|ful)$|n't$|'(?:s|re|ll|ve)$": -1.5,
        r"...ing$|[tsw]h|ea[^u]|ow|[^aeiou]y$": -0.7,
    },
)
