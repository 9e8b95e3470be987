"""The Italian words for cards and scores. `CardWords` says what each part is for."""

from rules.cards.card import Court, Rank
from rules.reading.language import CardWords, Kind, Said, numbered

_TO_NINETEEN = numbered(
    "uno due tre quattro cinque sei sette otto nove dieci undici dodici tredici quattordici"
    " quindici sedici diciassette diciotto diciannove"
)
_TENS = numbered("venti trenta quaranta cinquanta sessanta settanta ottanta novanta", 20, 10)
_DIGITS = {word: number for word, number in _TO_NINETEEN.items() if number < 10}
_HUNDREDS = {"cento": 100} | {f"{word}cento": 100 * n for word, n in _DIGITS.items() if n > 1}
_THOUSANDS = {"mille": 1000} | {f"{word}mila": 1000 * n for word, n in _DIGITS.items() if n > 1}


def _compounds(heads: dict[str, int], tails: dict[str, int]) -> dict[str, int]:
    """A number is one word, and two vowels may become one: ventidue, ventuno, centotto."""
    numbers = heads | tails
    for head, high in heads.items():
        for tail, low in tails.items():
            numbers[head + tail] = high + low
            if tail[0] in "ou":
                numbers[head[:-1] + tail] = high + low
    return numbers


_BELOW_100 = _TO_NINETEEN | _compounds(_TENS, _DIGITS | {"un": 1, "una": 1})

WORDS = CardWords(
    ranks={
        Rank.BAASHEK: "asso/assi lasso/",
        Rank.ONE: "uno",
        Rank.TWO: "due",
        Rank.THREE: "tre",
        Rank.FOUR: "quattro",
        Rank.FIVE: "cinque",
        Rank.SIX: "sei",
        Rank.SEVEN: "sette",
        Rank.EIGHT: "otto lotto/",
        Rank.NINE: "nove",
        Rank.TEN: "dieci",
        Rank.KNIGHT: "fante/fanti jack gobbo/gobbi cavallo/cavalli",
        Rank.CONSORT: "donna/donne regina/regine queen cavallo/cavalli",
        Rank.MONARCH: "re kappa cappa king",
        Rank.WILD: "jolly jolli joly joker",
    },
    wilds="matta/matte pinella/pinelle",
    suits={
        Court.SPRING: "fiore/fiori",
        Court.SUMMER: "cuore/cuori",
        Court.AUTUMN: "quadro/quadri",
        Court.WINTER: "picca/picche",
    },
    other_suits="coppe denari danari ori bastoni spade",
    rank_letters={"f": (Rank.KNIGHT,), "d": (Rank.CONSORT,), "r": (Rank.MONARCH, Rank.CONSORT)},
    suit_letters={
        "c": (Court.SPRING, Court.SUMMER),
        "f": (Court.SPRING,),
        "q": (Court.AUTUMN,),
        "p": (Court.WINTER,),
    },
    luminese_ranks={
        Rank.BAASHEK: "baashek pecora/pecore",
        Rank.KNIGHT: "cavaliere/cavalieri",
        Rank.CONSORT: "consorte/consorti",
        Rank.MONARCH: "monarca/monarchi",
        Rank.WILD: "solasigh",
    },
    courts={
        Court.SPRING: "primavera",
        Court.SUMMER: "estate",
        Court.AUTUMN: "autunno",
        Court.WINTER: "inverno",
    },
    numbers=_compounds(_THOUSANDS, _compounds(_HUNDREDS, _BELOW_100))
    | dict.fromkeys(("zero", "niente", "nulla"), 0),
    thousands_mark=".",
    small_words={
        Kind.ARTICLE: "un una il lo la l unaltro unaltra laltro laltra",
        Kind.OTHERS: "altri altre i gli le",
        Kind.PAIR: "coppie paia entrambi entrambe",
        Kind.TIMES: "volte",
        Kind.OF: "di d",
        Kind.TO: "a al allo alla all",
        Kind.BREAK: "e ed più poi anche con",
        Kind.FILLER: "io ho ha hanno abbiamo avevo aveva mi ci sono resta restano rimane rimangono"
        " rimasto rimasta rimasti rimaste solo soltanto ancora in mano carta/carte scala"
        " da dal dallo dalla dall fino rosso/rossi rossa/rosse nero/neri nera/nere allora ehm eh"
        " c'ho c'ha c'è altro altra",
    },
    elided={"l": "l", "d": "di", "un": "un", "all": "alla", "dall": "dalla"},
    doubles={"doppio": 2, "doppia": 2},
    groups={"coppia": 2, "paio": 2, "tris": 3, "poker": 4},
    chatter="ah ad",
    round_words={
        Said.WENT_OUT: "chiude, chiuso, chiusa, chiusura, esce, uscito, uscita, vince, vinto,"
        " senza carte, nessuna carta, finito, finisce, sceso e ha chiuso, scesa e ha chiuso",
        Said.SITS_OUT: "non gioca, non giocano, non ha giocato, salta, saltano, saltato,"
        " salta il turno, salta il giro, salta la mano, salta questa mano, sta fuori, riposa",
        Said.KNOCK: "bussa, bussato, bussata, batte, battuto, chiude, chiuso",
        Said.GIN: "gin",
        Said.RUMINO: "rumino, un rumino",
        Said.MINUS: "meno",
        Said.AND: "e, ed, poi",
        Said.FOR: "per, a, ad, al, allo, alla",
        Said.THE: "il, lo, la, i, gli, le",
        Said.TITLE: "zio, zia, nonno, nonna, cugino, cugina, signor, signora, di",
        Said.FILLER: "ha, hanno, fa, fanno, fatto, prende, prendono, preso, paga, pagano, pagato,"
        " segna, resta, restano, rimane, rimangono, rimasto, rimasta, rimasti, rimaste, sono,"
        " ne, fatti, con, in mano, solo, anche, invece, mentre, infine, ok, allora, ehm, grazie",
        Said.POINTS: "punto, punti, pt",
        Said.EVERY: "entrambi, entrambe, tutti, tutte, tutti e due, tutte e due",
        Said.EACH: "a testa, ciascuno, ciascuna, ognuno, ognuna",
        Said.SOMEONE: "io, ho, noi, lui, lei",
        Said.SECOND_THOUGHT: "no, non, anzi, scusa, scusate, cioè, aspetta, o, oppure, forse, ops,"
        " volevo dire, correggo, sbagliato, errore, facciamo, meglio",
    },
)
