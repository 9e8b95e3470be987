"""Italian and Spanish. The examples are model-labelled: no native speaker has checked them."""

import random
from collections import Counter
from contextlib import suppress
from dataclasses import replace

import pytest

from rules.cards.card import SOLASIGH, Card, Court, Rank
from rules.cards.faces import Faces
from rules.errors import Refused
from rules.game.scores import counted
from rules.language import Language, speaking
from rules.reading import SeveralReadings, read_cards, read_count, write_count
from rules.variants.games import CONTINENTAL, KNOCKOUT, RUMINO
from tests.rules.reading.test_said_round import said, scores

# No two ranks are worth the same, so every doubt shows.
UNEVEN = replace(CONTINENTAL, card_points=tuple(range(1, len(CONTINENTAL.card_points) + 1)))
COURTS = replace(KNOCKOUT, faces=Faces.LUMINESE)
FAMILY = ("Mia", "Pilar", "Nonna", "Abuela de Luis")


def phone(code):
    language = Language()
    language.code = code
    return speaking(language)


def read(reader, text, rules=UNEVEN, **options):
    try:
        hands = [reader(text, rules, 2, **options).cards]
    except SeveralReadings as question:
        hands = question.readings
    except Refused:
        hands = []
    return sorted(map(rules.faces.write_all, hands))


def cases(**by_language):
    """Each line is a text, an equals sign and its readings. With none it is refused."""
    return [
        (code, text.strip(), sorted(filter(None, map(str.strip, readings.split("|")))))
        for code, lines in by_language.items()
        for text, readings in (line.split("=") for line in lines.strip().splitlines())
    ]


COUNTS = cases(
    it="""
    due re e un cinque = K K 5
    jolly, una matta e due pinelle = * * * *
    asso di cuori = Ah
    i due sette, tre re, due jolly = 7 7 K K K * *
    due re due assi un fante = K K A A J
    una regina e un'altra donna = Q Q
    l'asso, l’otto, l'8 e lasso = A 8 8 A
    una coppia di 7, un paio di re e un tris d'assi = 7 7 K K A A A
    mi sono rimasti due re neri in mano = K K
    un re e altri due re = K K K
    due tre quattro = 2 3 4
    un due e un tre = 2 3
    dal 7 al 9 = 7 8 9
    due 7 e 2 re = 7 7 K K | 2 7 K K
    k q q = K Q Q
    7 A 9 = 7 A 9
    due sei = 6 6 | 2 6
    tre otto = 8 8 8 | 3 8
    una coppia d'assi = A A
    c'ho un re = K
    d 3-6 = 3 4 5 6 | 3d 6d | Q 3 4 5 6
    un re (×2) e un 5 = K K 5
    un due e un tris di re = 2 K K K
    fd = Jd | J Q
    rd = Kd | Qd | K Q | Q Q
    due tris di re =
    2 tris di 7 =
    i re e un cinque =
    i sette otto nove =
    un re di cuori e uno di picche =
    sette di coppe = 7
    two kings and a five = K K 5
    due tre = 3 3 | 2 3
    sei re = 6 K | K K K K K K
    2 K = K K | 2 K
    7 a 9 = 7 8 9 | 7 A 9
    a re = K | A K
    un cavallo = J | Q
    r = K | Q
    7 f = 7c | 7 J
    7q = 7d | 7 Q
    2q = 2d | Q Q
    Ah, un re = K | Ah K
    ho due =
    un re e un altro =
    un re, are =
    un re e altri due =
    uno =
    """,
    es="""
    dos reyes y un cinco = K K 5
    comodín y dos comodines = * * *
    As y rey = A K
    dos treses, tres doses y dos seises = 3 3 2 2 2 6 6
    jota, sota, reina, dama = J J Q Q
    una pareja de reyes, un par de 7 y un trio de ases = K K 7 7 A A A
    me quedan dos sietes rojos en la mano = 7 7
    los dos reyes y otro rey = K K K
    los dos 7 y dos K = 7 7 K K
    me ha quedado un rey = K
    me quedé con un rey nada más = K
    de la jota al rey = J Q K
    de 3 a 6 = 3 4 5 6
    rey más siete más tres = K 7 3
    siete as = 7 A
    3 as = 3 A | A A A
    2 reyes 2 as = K K 2 A | K K A A
    un rey dos seis = K 2 6 | K 6 6
    dos par de reyes =
    tres de 7 a 9 =
    2 póker de reyes =
    un rey de picas y uno de copas =
    del diez a la reina = 10 J Q
    siete de oros = 7
    a king = K
    dos tres = 3 3 | 2 3
    un caballo = J | Q
    7 d = 7d | 7 Q
    7 t = 7c | 7 10
    ¡dos reyes! ¿y un cinco? = K K 5
    un rey y has =
    un red cinco =
    un once =
    un rey y dos más =
    """,
)
TYPED_HANDS = cases(
    it="""
    sette otto nove di cuori = 7h 8h 9h
    asso due tre di fiori = Ac 2c 3c
    dal fante all'asso di quadri = Jd Qd Kd Ad
    7h 8h 2 jolly = 7h 8h * *
    7q 8q 9q 10q jq qq kq aq 2q = 7d 8d 9d 10d Jd Qd Kd Ad 2d
    7f dp fp 8 p = 7c Qs Js 8s
    7c 8c 9c 10c Jc Qc Kc = 7c 8c 9c 10c Jc Qc Kc | 7h 8h 9h 10h Jh Qh Kh
    due tre di cuori = 3h 3h | 2h 3h
    cavallo di cuori = Jh | Qh
    asso di spade =
    coppia d'assi =
    7 di coppe, 8 di cuori =
    cuori: 7, 8 di coppe =
    """,
    es="""
    as dos tres de tréboles = Ac 2c 3c
    As de picas, rey de corazon = As Kh
    del 7 al 9 de diamantes = 7d 8d 9d
    7t 8d 9p = 7c 8d 9s
    as 2h 3h = As 2h 3h
    7c = 7c | 7h
    rp = Ks | Qs
    rey de corazones y as =
    as de espadas =
    """,
)


@pytest.mark.parametrize(("code", "text", "readings"), COUNTS)
def test_a_count_is_read_or_asked_about(code, text, readings):
    with phone(code):
        assert read(read_count, text) == readings


@pytest.mark.parametrize(("code", "text", "readings"), TYPED_HANDS)
def test_a_typed_hand_is_read_or_asked_about(code, text, readings):
    with phone(code):
        assert read(read_cards, text, written=[]) == readings


@pytest.mark.parametrize(
    ("code", "text", "rules", "readings"),
    [
        ("it", "un cavallo e 7c", CONTINENTAL, ["J 7c"]),
        ("it", "due Baashek, una pecora e il cavaliere d'inverno", COURTS, ["B B B Kwi"]),
        ("it", "sette otto nove di coppe, due tre quattro cinque di ori", RUMINO, []),
        ("es", "dos Solasigh y el caballero de otoño", COURTS, ["S S Kau"]),
        ("es", "un comodín", replace(CONTINENTAL, wild_twos=True), ["*", "2"]),
        ("fr", "two kings", CONTINENTAL, ["K K"]),
        ("en", "due re", CONTINENTAL, []),
    ],
)
def test_the_game_and_the_language_decide_what_is_in_doubt(code, text, rules, readings):
    with phone(code):
        assert read(read_count, text, rules) == readings


@pytest.mark.parametrize(
    ("code", "text", "points"),
    [
        ("it", "Mia venticinque, la nonna ha chiuso, Pilar non gioca", [25, "sits out", 0, None]),
        ("it", "Mia ventitré Pilar centodieci nonna ventuno", [23, 110, 21, None]),
        ("it", "Mia 1.000, Pilar meno dieci, nonna un punto", [1000, -10, 1, None]),
        ("it", "Mia un cinque, Pilar un'altra donna, nonna i due re", [5, 10, 20, None]),
        ("it", "15 a Mia 5 alla nonna", [15, None, 5, None]),
        ("it", "Mia è uscita, 15 a Pilar", [0, 15, None, None]),
        ("it", "Mia e Pilar tutti e due 20, nonna ye vyekozu", [20, 20, 0, None]),
        ("it", "Mia K, A Pilar 10", [30, 10, None, None]),
        ("it", "zero centocinque venti, cento dieci", [0, 105, 20, 110]),
        ("it", "Mia went out, Pilar twenty five", [0, 25, None, None]),
        ("it", "ha chiuso Mia, Pilar 15", [0, 15, None, None]),
        ("it", "è uscita la nonna e Pilar due re", [None, 20, 0, None]),
        ("it", "Pilar 15 ha chiuso Mia non gioca la nonna", [0, 15, "sits out", None]),
        ("it", "non giocano Mia e Pilar", ["sits out", "sits out", None, None]),
        ("it", "Mia e Pilar 5 e 10 a testa la nonna 5", [15, 15, 5, None]),
        ("en", "Mia and Pilar 10 and 5 each", [15, 15, None, None]),
        ("es", "cerró Mia, Pilar 15", [0, 15, None, None]),
        ("es", "Mia no juega y se ha ido Pilar", ["sits out", 0, None, None]),
        ("es", "Mia 10 más 5, Pilar doscientas nada más", [15, 200, None, None]),
        ("es", "Pilar treinta y cinco y la abuela veintidós", [None, 35, None, 22]),
        ("es", "Mia se ha ido, Pilar once, abuela no juega", [0, 11, None, "sits out"]),
        ("es", "Pilar el rey de picas y un cinco", [None, 15, None, None]),
        ("es", "A Pilar le quedan 20, a Mia treinta y un puntos", [31, 20, None, None]),
        ("es", "Mia y Pilar treinta y cinco cada una", [35, 35, None, None]),
        ("es", "Mia se bajó y cerró, doña Pilar 10, gracias", [0, 10, None, None]),
        ("it", "Mia un re, Pilar tre punti, nonna due", [10, 3, 2, None]),
        ("it", "Mia un re e un sei, Pilar tre", [16, 3, None, None]),
        ("es", "cero, diez, ciento cinco, treinta y cinco", [0, 10, 105, 35]),
    ],
)
def test_a_clear_round_is_used_whole(code, text, points):
    with phone(code):
        reading = said(text, CONTINENTAL, FAMILY)
    assert (scores(reading), reading.faults) == (points, [])


@pytest.mark.parametrize(
    ("code", "text", "points"),
    [
        ("es", "Gianni cerró, Pilar un rey. A D'Angelo le quedan dos ases", [0, 10, 40]),
        ("es", "Pilar 5. A Gianni 15. Para D'Angelo 20.", [15, 5, 20]),
        ("es", "Pilar cerró. A Gianni le quedaron 25, a de Angelo 40.", [25, 0, 40]),
        ("es", "Pilar un as y al tío Gianni le han quedado 30.", [30, 20, None]),
        ("es", "Pilar un as y a Gianni dos reyes.", [20, 20, None]),
        ("es", "¡Cierra Pilar! ¿Gianni? 15… Dangelo 5.", [15, 0, 5]),
        ("it", "Zio Gianni un re. A Pilar restano due donne", [10, 20, None]),
        ("it", "Gianni un re. Una donna, un asso a Pilar.", [10, 30, None]),
        ("it", "Pilar due re, a Gianni 10, a D'Angelo 5.", [10, 20, 5]),
        ("it", "Pilar 5. Anche a Gianni 5.", [5, 5, None]),
        ("it", "A Gianni un re. Un asso a Pilar.", [10, 20, None]),
        ("it", "Pilar venti, nonno Gianni dieci", [10, 20, None]),
        ("es", "Pilar veinticinco y el abuelo Gianni ocho", [8, 25, None]),
        ("it", "Pilar trent'uno, di Angelo cent’otto", [None, 31, 108]),
    ],
)
def test_a_round_is_read_as_dictation_punctuates_it(code, text, points):
    with phone(code):
        reading = said(text, CONTINENTAL, ("Zio Gianni", "Pilar", "D'Angelo"))
    assert (scores(reading, 3), reading.faults) == (points, [])


def test_a_relative_who_is_not_playing_costs_nobody_a_score():
    with phone("es"):
        reading = said("tía Pilar 20 y la abuela 10", CONTINENTAL, ("Pilar", "Tiago", "Mia"))
    assert scores(reading, 3) == [20, None, None]
    assert [*map(str, reading.faults)] == ["“la abuela 10” names no player at this table."]


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("it", "Mia ha chiuso, gli altri venti"),
        ("es", "Mia cerró, menos diez"),
        ("en", "Mia went out, everyone else 20"),
    ],
)
def test_more_after_going_out_is_no_knock_and_no_card(code, text):
    with phone(code):
        (fault,) = said(text, CONTINENTAL, FAMILY).faults
    assert "can be read in more than one way" in str(fault)


@pytest.mark.parametrize("text", ["sette di denari", "sette otto nove di denari", "denari: 7"])
def test_a_suit_of_another_deck_is_told_the_four_suits(text):
    with phone("it"), pytest.raises(Refused, match=r"denari.*clubs, hearts, diamonds,? or spades"):
        read_cards(text, RUMINO, 2)


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("it", "Mia 20 anzi 25"),
        ("it", "Mia 5, a Jack 10"),
        ("it", "Mia due tre"),
        ("it", "Mia un 5 e il jack"),
        ("it", "Mia due jack e un cinque"),
        ("it", "Mia due bei re"),
        ("it", "Mia un bel re"),
        ("it", "Mia un re e ho un cinque"),
        ("it", "Mia entrambi i re"),
        ("it", "Mia 1,000"),
        ("it", "un cinque, tre"),
        ("it", "Mia e Pilar 5 e 10"),
        ("it", "non ha chiuso Mia, Pilar 15"),
        ("it", "Mia zero ha chiuso Pilar e Jack 15"),
        ("en", "Mia and Pilar 10 and 5"),
        ("en", "Mia and Pilar 10, 5"),
        ("es", "Mia y Pilar 10 y 5"),
        ("es", "Mia y Pilar treinta y cinco en la mano"),
        ("es", "no juegan Pilar y Mia, Jack 15"),
        ("es", "Mia 20 perdón 25"),
        ("es", "Mia y Pilar treinta y cinco"),
        ("es", "diez, treinta y cinco"),
        ("es", "Mia treinta y un rey"),
        ("it", "Pilar ha un asso, Mia ne ha due"),
        ("it", "Pilar un jolly e Mia uno"),
        ("es", "Pilar tiene un as y Mia dos"),
        ("en", "Pilar has two kings and Mia three"),
        ("es", "Mia un has"),
        ("es", "Mia dos hace"),
        ("es", "Mia 2 has"),
        ("es", "Mia un ha"),
        ("es", "Mia 5, A Pilar le quedan 15"),
        ("es", "Mia 5, 7, a Pilar 15"),
        ("es", "Mia un rey A Pilar le quedan 15"),
    ],
)
def test_a_doubtful_score_is_pointed_out_and_not_used(code, text):
    with phone(code):
        reading = said(text, CONTINENTAL, ("Mia", "Pilar", "Jack"))
    assert reading.faults
    assert 0 not in reading.scores


@pytest.mark.parametrize(
    ("code", "name", "text", "points"),
    [
        ("es", "Reyes", "Ana dos reyes y un cinco", [None, None]),
        ("es", "Reyes", "Ana dos reyes con un caballo y un 7 d, 15 para Mia", [None, None]),
        ("es", "Reyes", "Ana dos reyes en la mano", [None, None]),
        ("es", "Reyes", "Ana 5 Reyes tiene 10", [5, 10]),
        ("it", "Ed", "Ana un re ed un otto", [None, None]),
        ("it", "Ed", "Ana un re, ed anche un otto", [None, None]),
        ("it", "Ed", "Ana un re, ed un otto", [None, None]),
        ("it", "Ed", "Ana un re, Ed un otto", [10, 8]),
        ("it", "Otto", "Ana due otto e un re", [None, None]),
    ],
)
def test_a_name_that_may_be_a_word_of_the_last_hand_scores_neither(code, name, text, points):
    with phone(code):
        assert scores(said(text, CONTINENTAL, ("Ana", name, "Mia")), 2) == points


@pytest.mark.parametrize(
    ("code", "text", "score"),
    [
        ("it", "Mia ha bussato con un due e un tre", "5 (knock)"),
        ("it", "Mia chiude con tre", "3 (knock)"),
        ("it", "Mia ha fatto gin", "−10 (gin)"),
        ("it", "Mia chiude", "None"),
        ("it", "bussa Mia con 4, Pilar 15", "4 (knock)"),
        ("it", "chiude Mia, 5 Pilar, 10 nonna", "None"),
        ("it", "Ha bussato Mia, 4 punti. Pilar 15.", "4 (knock)"),
        ("es", "Pilar 0. Cortó Mia, con 3.", "3 (knock)"),
        ("it", "Gin di Mia! Pilar 15.", "−10 (gin)"),
        ("it", "Mia 7. A Pilar 4.", "7"),
        ("it", "Mia 3h, 4h, 5h, Kh, Ks, *, 6c", "None"),
        ("it", "Mia tre otto", "None"),
        ("it", "Mia bussa con due quattro", "None"),
        ("it", "Mia ha fatto ramino", "None"),
        ("es", "Mia se planta con 4", "4 (knock)"),
        ("es", "Mia hizo rumino", "Rumino"),
        ("es", "a Mia le toca 5", "None"),
    ],
)
def test_rumino_has_its_calls(code, text, score):
    with phone(code):
        assert str(said(text, RUMINO, FAMILY).scores.get(0)) == score


# The speakers know nothing of the tables. Ranks go from the ace to the joker.
SINGULARS = {
    "it": "asso - due tre quattro cinque sei sette otto nove dieci fante donna re jolly",
    "es": "as - dos tres cuatro cinco seis siete ocho nueve diez jota reina rey comodín",
}
PLURALS = {
    "it": "assi - due tre quattro cinque sei sette otto nove dieci fanti donne re jolly",
    "es": "ases - doses treses cuatros cincos seises sietes ochos nueves dieces jotas reinas reyes"
    " comodines",
}
SUITS = {"it": "fiori cuori quadri picche", "es": "tréboles corazones diamantes picas"}
SMALL = {"it": ("e", "di", "coppia", "tris"), "es": ("y", "de", "pareja", "trío")}


def spoken_hand(code, dice, *, is_clear):
    singulars, plurals = SINGULARS[code].split(), PLURALS[code].split()
    joiner, of, *groups = SMALL[code]
    ranks = dice.sample([*UNEVEN.ranks, Rank.WILD], dice.randint(1, 4))
    hand, parts = Counter({Card(rank): dice.choice([1, 1, 2, 3]) for rank in ranks}), []
    for (rank, _), times in hand.items():
        name = (singulars if times == 1 else plurals)[rank]
        if Rank.TWO <= rank <= Rank.TEN and dice.random() < 0.3:
            name = str(rank.value)
        if times == 1:
            amounts = ["una" if name.endswith("a") else "un"]
        else:
            amounts = [f"un{'a' * (times == 2)} {groups[times - 2]} {of}"]
            # "due sette" and "dos 7" may be two cards.
            has_two_meanings = name.isdecimal() or name in singulars[Rank.TWO : Rank.KNIGHT]
            amounts += [singulars[times]] * 2 * (not (is_clear and has_two_meanings))
        has_suit = times == 1 and rank is not Rank.WILD and dice.random() < 0.3
        suit = f" {of} {dice.choice(SUITS[code].split())}" if has_suit else ""
        parts.append(f"{dice.choice(amounts)} {name}{suit}")
    text = dice.choice([", ", f" {joiner} ", *[" "] * 2 * (not is_clear)]).join(parts)
    return tuple(hand.elements()), dice.choice([text, text.capitalize(), text.upper()])


@pytest.mark.parametrize(
    ("code", "is_clear", "least_right"),
    # Italian numbers have no plural, so more of its hands are asked about.
    [("it", True, 400), ("it", False, 220), ("es", True, 400), ("es", False, 300)],
)
def test_a_spoken_hand_is_never_counted_wrong(code, is_clear, least_right):
    dice, right = random.Random(1), 0
    for _ in range(400):
        hand, text = spoken_hand(code, dice, is_clear=is_clear)
        with phone(code), suppress(SeveralReadings):
            cards = read_count(text, UNEVEN, 4).cards
            assert counted(cards, UNEVEN).points == counted(hand, UNEVEN).points, text
            right += 1
    assert right >= least_right


def in_italian(number):
    small = "- uno due tre quattro cinque sei sette otto nove dieci undici dodici tredici"
    small = f"{small} quattordici quindici sedici diciassette diciotto diciannove".split()
    tens = "- - venti trenta quaranta cinquanta sessanta settanta ottanta novanta"
    if number >= 1000:
        return "mille" + in_italian(number - 1000)
    if number >= 100:
        return small[number // 100].replace("uno", "") + "cento" + in_italian(number % 100)
    if number < 20:
        return small[number].strip("-")
    ten = tens.split()[number // 10]
    return (ten[:-1] if number % 10 in (1, 8) else ten) + in_italian(number % 10).replace(
        "tre", "tré"
    )


def in_spanish(number):
    small = "- uno dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce quince"
    tens = "- - - treinta cuarenta cincuenta sesenta setenta ochenta noventa"
    hundreds = "- - dos tres cuatro - seis sete ocho nove"
    if number >= 1000:
        return f"mil {in_spanish(number - 1000)}"
    if number >= 100:
        first = {1: "ciento" if number > 100 else "cien", 5: "quinientos"}.get(number // 100)
        return f"{first or hundreds.split()[number // 100] + 'cientos'} {in_spanish(number % 100)}"
    if number < 16:
        return small.split()[number].strip("-")
    unit = in_spanish(number % 10)
    if number < 30:
        return f"{'dieci' if number < 20 else 'veinti'}{unit}" if unit else "veinte"
    return tens.split()[number // 10] + (f" y {unit}" if unit else "")


@pytest.mark.parametrize(
    ("code", "in_words", "forms"),
    [
        ("it", in_italian, ["{0} {1}", "{0} ha fatto {1} punti", "{1} a {0}", "{1} per {0}"]),
        ("es", in_spanish, ["{0} {1}", "{0} tiene {1} puntos", "{1} a {0}", "{1} para {0}"]),
    ],
)
def test_random_rounds_are_read_right_in_any_order(code, in_words, forms):
    dice, called = random.Random(1), ("Mia", "Pilar", "la nonna", "la abuela")
    for _ in range(200):
        points = [dice.randrange(1, dice.choice([20, 100, 400, 2000])) for _ in FAMILY]
        form = dice.choice(forms)
        parts = [form.format(name, in_words(n)) for name, n in zip(called, points, strict=True)]
        text = dice.choice([" ", ", ", f" {SMALL[code][0]} "]).join(dice.sample(parts, len(parts)))
        with phone(code):
            reading = said(text, CONTINENTAL, FAMILY)
        assert (scores(reading), reading.faults) == (points, []), text


@pytest.mark.parametrize("code", SINGULARS)
@pytest.mark.parametrize("rules", [UNEVEN, RUMINO, replace(COURTS, separate_one=True)])
def test_what_baashek_writes_is_read_back_with_no_question(code, rules):
    dice = random.Random(1)
    suited = [Card(rank, court) for rank in rules.ranks for court in Court] + [SOLASIGH]
    pack = suited + [*map(Card, rules.ranks)] * 3
    with phone(code):
        for card in suited:
            assert read_cards(rules.faces.write(card), rules, 2).cards == (card,)
        for _ in range(100):
            hand, loose = (tuple(dice.sample(each, dice.randint(1, 6))) for each in (suited, pack))
            assert read_cards(rules.faces.write_all(hand), rules, 2).cards == hand
            assert read_count(write_count(loose, rules.faces), rules, 2).cards == loose


@pytest.mark.parametrize("code", SINGULARS)
def test_any_text_gives_scores_or_faults(code):
    dice = random.Random(1)
    pieces = "Mia Pilar a A as e y un la l' d' di de , . - 2 7 q c r f t 1.000 cento mil cada uno"
    pieces = f"{pieces} altri tris coppe oros {SINGULARS[code]}".split()
    for _ in range(1000):
        text = dice.choice(["", " ", " "]).join(dice.choices(pieces, k=dice.randint(1, 7)))
        with phone(code):
            reading = said(dice.choice(["", "Mia "]) + text, RUMINO, FAMILY)
        assert reading.scores.keys().isdisjoint(fault.seat for fault in reading.faults)
