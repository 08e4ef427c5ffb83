"""A floor for each kind of error, on model-written sentences. Each has [written>meant]."""

import re

import pytest

from osimlint import check

ERROR = re.compile(r"\[(.*)>(.*)\]")
# Each kind's floor, and its sentences.
KINDS = {
    "content": (
        4,
        "The museum bought a [paining>painting] by a young Dutch artist.",
        "Each request is signed with a [privet>private] key before it is sent.",
        "The committee will [revue>review] every application in March.",
        "The bridge was closed after the [strom>storm] damaged its cables.",
        "Add the [floor>flour] and the eggs, and stir until the batter is smooth.",
    ),
    "function": (
        4,
        "Let me know [is>if] you need anything else.",
        "The results are stored [it>in] a separate table.",
        "She thanked [then>them] for their patience.",
        "We could [no>not] find the keys anywhere.",
        "This is one [or>of] the oldest houses in town.",
    ),
    "malapropism": (
        3,
        "The doctor wrote a [subscription>prescription] for stronger pills.",
        "Water vapour forms clouds by [condescension>condensation].",
        "The surgeon made a small [incursion>incision] below the knee.",
        "Dinosaurs became [distinct>extinct] millions of years ago.",
        "The bride walked slowly down the [isle>aisle] of the church.",
    ),
    "classic": (
        4,
        "The children left [there>their] boots by the door.",
        "Try not to [loose>lose] the receipt.",
        "Take a deep [breathe>breath] before you dive.",
        "I am not sure [weather>whether] the shop is open.",
        "[Your>You're] going to like the new kitchen.",
    ),
    "eggcorn": (
        4,
        "You [could of>could have] told me earlier.",
        "We waited with [baited breath>bated breath] for the verdict.",
        "After the vote, the question was a [mute point>moot point].",
        "It is not illegal [per say>per se], only unwise.",
        "The designer was given [free reign>free rein] over the project.",
    ),
    "spacing": (
        4,
        "The parcel should arrive [with in>within] a week.",
        "The program can update [it self>itself] at night.",
        "She walks to the office [everyday>every day] before sunrise.",
        "You need to [setup>set up] an account first.",
        "He stayed at home [be cause>because] of the snow.",
    ),
    "doubled": (
        5,
        "Turn left at [the the>the] second crossing.",
        "They decided [to to>to] sell the farm.",
        "This option [is is>is] off by default.",
        "It was the last [of of>of] the summer apples.",
        "The server [will will>will] restart at midnight.",
    ),
    "capitalised": (
        4,
        "How to [Chose>Choose] a Good Password",
        "She works for the [Untied>United] Nations in Geneva.",
        "PLEASE KEEP THIS DOOR [CLOTHED>CLOSED] AT ALL TIMES",
        "Frequently Asked [Quotations>Questions]",
        "Warning: [Their>There] is no undo for this step.",
    ),
    "Turkish de": (
        7,
        "Toplantıya müdür katıldı, [yardımcısıda>yardımcısı da] onunla geldi.",
        "Dün bütün gün [ofis de>ofiste] çalıştım.",
        "Yağmur [yağsada>yağsa da] maç oynanacak.",
        "Kardeşim üç yıldır [İzmir de>İzmir'de] yaşıyor.",
        "Sen gidersen [bizde>biz de] seninle geliriz.",
        "Anahtarı sabah [araba da>arabada] unutmuşum.",
        "Annem geldi, [babamda>babam da] birazdan gelecek.",
        "Bu konuyu yarınki [toplantı da>toplantıda] konuşuruz.",
        "Hem ucuz [hemde>hem de] çok kaliteli bir ürün.",
        "Çocuklar şu an [bahçe de>bahçede] top oynuyor.",
    ),
    "Turkish ki and particle": (
        4,
        "O kadar [yorulmuştuki>yorulmuştu ki] hemen uyudu.",
        "[Bahçede ki>Bahçedeki] ağaçlar çiçek açtı.",
        "Dosyayı bana bugün [gönderebilirmisin>gönderebilir misin]?",
        "Bu yemeği sen [yaptınmı>yaptın mı] hiç?",
        "Şirketin [Almanya'da ki>Almanya'daki] fabrikası kapandı.",
    ),
    "Turkish set form": (
        4,
        "Bu konuda [bir çok>birçok] kitap yazıldı.",
        "Sana söylemem gereken [birşey>bir şey] var.",
        "Dosyayı silebilir [yada>ya da] taşıyabilirsiniz.",
        "Onu [hiç bir>hiçbir] zaman unutmayacağım.",
        "Hatayı çok geç [farkettik>fark ettik].",
    ),
    "Turkish diacritics": (
        5,
        "Kapıyı [acıp>açıp] içeri girdi.",
        "Bu sorunu başka bir [sekilde>şekilde] çözebiliriz.",
        "Kızım bu yıl on [yasına>yaşına] girdi.",
        "Olay sabah saat [altida>altıda] meydana geldi.",
        "Bu [kıs>kış] çok kar yağdı ve yollar kapandı.",
        "Sınavdan en yüksek notu [uc>üç] öğrenci aldı.",
        "Akşam eve [donup>dönüp] yemek hazırladı.",
        "Yeni mağazanın [acılısı>açılışı] yarın yapılacak.",
        "Maçın ilk yarısında iki gol [attik>attık] ve öne geçtik.",
        "Cok yorulmustum, eve [donup>dönüp] hemen uyudum.",
    ),
    "Turkish look-alike": (
        4,
        "Şehrin [nüfuzu>nüfusu] bir milyona yaklaştı.",
        "Doktor bana bol su içmemi [tasfiye>tavsiye] etti.",
        "Polis olay yerinde üç kişiyi gözaltına [aktı>aldı].",
        "Bu yazıyı okumak için hiç [saman>zaman] bulamadım.",
        "Takım bu sezon ilk kez [şampuan>şampiyon] oldu.",
    ),
}


def is_fixed(sentence):
    text = ERROR.sub(r"\1", sentence)
    fixes = (text[: x.start] + x.suggestions[0] + text[x.end :] for x in check(text))
    return ERROR.sub(r"\2", sentence) in fixes


@pytest.mark.parametrize("kind", KINDS)
def test_most_errors_are_fixed_and_no_correction_is_flagged(kind):
    floor, *sentences = KINDS[kind]
    missed = [each for each in sentences if not is_fixed(each)]
    assert len(sentences) - len(missed) >= floor, missed
    assert [each for each in sentences if check(ERROR.sub(r"\2", each))] == []
