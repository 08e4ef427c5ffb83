"""What marks a text as Turkish."""

from osimlint.languages.profile import LanguageProfile

_WORDS = """
    acaba ancak artık aslında aynı bazen bazı belki beni benim bir biraz biri birkaç birlikte biz
    bize bizi bizim böyle bu bugün buna bunlar bunu bunun burada buraya bütün büyük çok çünkü daha
    değil diye dün edilen edilir edin eder eğer etmek etti evet fakat fazla gece geldi gerek gibi
    gitti göre gün güzel hangi hayır hemen henüz hepsi herkes hiç hiçbir için iki ile ilgili işte
    iyi kadar kendi kez kimse küçük lütfen mı mü nasıl nedir nerede niye olan olarak oldu olduğu
    olmak olsun olup olur onlar onu onun orada önce öyle sadece senin siz sizin sonra şey şimdi şu
    tekrar tüm üç üzere vb veya yani yarın yeni yine yok zaman zaten
"""
# As they are typed without Turkish letters.
_PLAIN_WORDS = """
    artik aslinda ayni bazi birkac boyle bugun butun buyuk cok cunku degil eger guzel hayir hic
    hicbir icin kucuk lutfen nasil oldugu oyle sey simdi uzere yarin
"""
# Other languages have these too, so they say less.
_SHARED_WORDS = """
    ama az bana ben beri bile da de eden ev eve evde hem hep her ilk ise ki kim mi mu ne neden o ona
    pek sana sen seni son su tek var ve ya yer
"""

# Each ending follows a vowel that it harmonises with, and up to two consonants.
_ENDINGS = {
    "aıou": "lar(?:a|da|dan|la)? [dt]an mak ma[mz] mad?a y?arak y[ae] yla n[dt]a (?:dı|du)ysa",
    "eiöü": "ler(?:e|de|den|le) mek me[mz] y?erek ye yle yi n[dt]e nden [dt]en rse elim meden",
    "ei": "[dt]i[rmk]? li[kr]? siz [mn]iz[ei]? n?in[ei] nin si(?:n[ei])? ince meli ip mesi [ln]en",
    "ou": "[dt]u[rmk]? lu[kr]? suz [mn]uz[au]? nun su(?:n[au]?)? un[au] unca yu up cu nur",
}
_HARMONISED = "|".join(
    f"[{vowels}][^aeıioöuü]{{0,2}}(?:{'|'.join(endings.split())})$"
    for vowels, endings in _ENDINGS.items()
)

PROFILE = LanguageProfile(
    name="Turkish",
    code_page="cp1254",
    words=frozenset((_WORDS + _PLAIN_WORDS).split()),
    shapes={
        f"^(?:{'|'.join(_SHARED_WORDS.split())})$": 1,
        r"[ığş]": 3,
        r"[öü]": 1,
        r"ç(?:[^aou]|$)|^ç..": 2.5,  # French and Portuguese have it only before a, o and u.
        r"[öü][^aeıioöuü]{1,2}ü|^[gdsby]ö[zrny]|[aou][^aeıioöuü]?ç[au]": 1.5,
        r"[iuü]yor|.leri|[ae]bil(?:ir|ec|me|di)|m[ae]kt[ae]|[ae]c[ae]k|(?:ilir|enir|erken)$": 3,
        _HARMONISED: 1.5,
        # Endings that still show without their diacritics.
        r"..(?:lari(?:n|mi|yla|$)|[dtl][iu]g[iu]|c[ae]gi|s[iu]n(?:[iu]n?|d[ae]n?|a)$|indan$)": 2.5,
        r"[dt][ae]ki$|^y[aeiou][^u]|[aeiou]y[aeiou]|^k[aou]|[aeiou]z$": 0.5,
        r"...'(?:n?[dt][ae]n?|n?[ıiuü]n|[ny]?[aeıiuü]|y?l[aei]|[dt][ıiuü]r)$": 3,
        # What Turkish spelling has no place for, but in a few borrowed words.
        r"[^a-zçğıöşüâîû']": -10,
        r"[qwx]|[cpt]h|ck|ng(?:[^eiıöüâ]|$)|[^aeıioöuüâîû']{4}|[^aeıioöuüâîû']{3}$|(.)\1$": -3,
        r"^[^aeıioöuüâîû]{2}|[aeıioöuü]{2}|sh|j|c[^aeıioöuüâîûc]|[bcdgo]$|[^aeıioöuüâîû]s$": -1.5,
    },
    small_letters={"I": "ı", "İ": "i"},
)
