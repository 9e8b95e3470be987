"""The Spanish words for cards and scores. `CardWords` says what each part is for."""

from rules.cards.card import Court, Rank
from rules.reading.language import CardWords, Kind, Said, numbered

_TO_TWENTY_NINE = (
    "uno dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce quince dieciséis"
    " diecisiete dieciocho diecinueve veinte veintiuno veintidós veintitrés veinticuatro"
    " veinticinco veintiséis veintisiete veintiocho veintinueve"
)
_TENS = "treinta cuarenta cincuenta sesenta setenta ochenta noventa"
_HUNDREDS = (
    "ciento doscientos trescientos cuatrocientos quinientos seiscientos setecientos ochocientos"
    " novecientos"
)

WORDS = CardWords(
    ranks={
        Rank.BAASHEK: "as/ases",
        Rank.ONE: "uno/unos",
        Rank.TWO: "dos/doses dos",
        Rank.THREE: "tres/treses tres",
        Rank.FOUR: "cuatro/cuatros",
        Rank.FIVE: "cinco/cincos",
        Rank.SIX: "seis/seises seis",
        Rank.SEVEN: "siete/sietes",
        Rank.EIGHT: "ocho/ochos",
        Rank.NINE: "nueve/nueves",
        Rank.TEN: "diez/dieces diez/diezes diez",
        Rank.KNIGHT: "jota/jotas sota/sotas caballo/caballos",
        Rank.CONSORT: "reina/reinas dama/damas cu/cus qu/qus caballo/caballos",
        Rank.MONARCH: "rey/reyes ka/kas",
        Rank.WILD: "jóker yóker/yókers",
    },
    wilds="comodín/comodines",
    suits={
        Court.SPRING: "trébol/tréboles",
        Court.SUMMER: "corazón/corazones",
        Court.AUTUMN: "diamante/diamantes rombo/rombos",
        Court.WINTER: "pica/picas",
    },
    other_suits="oro/oros copa/copas espada/espadas basto/bastos",
    rank_letters={"d": (Rank.CONSORT,), "r": (Rank.MONARCH, Rank.CONSORT)},
    suit_letters={"c": (Court.SPRING, Court.SUMMER), "t": (Court.SPRING,), "p": (Court.WINTER,)},
    luminese_ranks={
        Rank.BAASHEK: "baashek oveja/ovejas",
        Rank.KNIGHT: "caballero/caballeros",
        Rank.CONSORT: "consorte/consortes",
        Rank.MONARCH: "monarca/monarcas",
        Rank.WILD: "solasigh",
    },
    courts={
        Court.SPRING: "primavera",
        Court.SUMMER: "verano",
        Court.AUTUMN: "otoño",
        Court.WINTER: "invierno",
    },
    numbers=numbered(_TO_TWENTY_NINE)
    | numbered(_TENS, 30, 10)
    | numbered(_HUNDREDS, 100, 100)
    | numbered(_HUNDREDS.replace("tos", "tas"), 100, 100)
    | {"cero": 0, "nada": 0, "un": 1, "una": 1, "veintiún": 21, "veintiuna": 21}
    | {"cien": 100, "mil": 1000},
    and_from=20,
    thousands_mark=".",
    small_words={
        Kind.ARTICLE: "un una el la otro otra",
        Kind.OTHERS: "otros otras los las",
        Kind.PAIR: "parejas pares ambos ambas",
        Kind.TIMES: "veces",
        Kind.OF: "de",
        Kind.TO: "a al hasta",
        Kind.BREAK: "y e luego también con más",
        Kind.FILLER: "yo tengo tiene tienen tenemos tenía me le se queda quedan quedó quedaron hay"
        " solo solamente más nadamás en mano lamano carta/cartas escalera del desde"
        " rojo/rojos roja/rojas negro/negros negra/negras pues eh"
        " he ha han quedado quedé",
    },
    doubles={"doble": 2},
    groups={"pareja": 2, "par": 2, "trío": 3, "tercia": 3, "póker": 4, "póquer": 4},
    chatter="ah",
    round_words={
        Said.WENT_OUT: "cierra, cerró, cerrado, sale, salió, salido, va, fue, ido, gana, ganó,"
        " ganado, sin cartas, termina, terminó, terminado, bajó y cerró, baja y cierra",
        Said.SITS_OUT: "no juega, no juegan, no jugó, no ha jugado, no juega esta, descansa,"
        " descansan, descansó, no juega esta mano, no juega esta ronda, salta la ronda",
        Said.KNOCK: "toca, tocó, tocado, golpea, golpeó, golpeado, corta, cortó, cortado, planta,"
        " plantó, plantado, cierra, cerró, cerrado",
        Said.GIN: "gin",
        Said.RUMINO: "rumino, un rumino",
        Said.MINUS: "menos",
        Said.AND: "y, e, luego",
        Said.FOR: "para, a, al",
        Said.THE: "el, la, los, las",
        Said.TITLE: "tío, tía, abuelo, abuela, primo, prima, don, doña, señor, señora, de",
        Said.FILLER: "tiene, tienen, tuvo, ha, han, hacen, hizo, hecho, se, lleva, llevan,"
        " suma, anota, apunta, saca, sacó, queda, quedó, quedado, le queda, le quedan, con,"
        " le quedó, le quedaron, les quedan, le ha quedado, le han quedado, ponle, apúntale,"
        " en mano, en la mano, nada más, solo, también, por último, a ver, ok, pues, eh, gracias",
        Said.POINTS: "punto, puntos, tanto, tantos",
        Said.EVERY: "ambos, ambas, todos, todas",
        Said.EACH: "cada uno, cada una",
        Said.SOMEONE: "yo, tengo, nosotros, nosotras, ella",
        Said.SECOND_THOUGHT: "no, perdón, perdona, digo, mejor dicho, espera, o sea, quizá, quizás,"
        " bueno, uy, corrijo, error, quise decir, quiero decir",
    },
)
