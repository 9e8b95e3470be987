"""The rules pages. Their pictures are read back from the page and shown to the referee."""

from dataclasses import replace

import pytest

from rules.cards.card import Card, Court, Rank
from rules.cards.faces import Faces
from rules.language import ngettext
from rules.referee import judge_contract, judge_meld, judge_rumino
from rules.variants.contracts import CONTRACTS
from rules.variants.games import GAMES, KNOCKOUT, LUMINESE, RUMINO
from rules.variants.house_rules import HOUSE_RULES
from rules.variants.ruleset import Ending

TABLES = [
    KNOCKOUT,
    replace(LUMINESE, faces=Faces.LUMINESE, separate_one=True, limit_wilds=True),
    RUMINO,
    replace(RUMINO, ace_high=True, knock_at=1, rumino_jokers=False, ending=Ending.ROUNDS),
    replace(RUMINO, knock_at=30, ending=Ending.FIRST_TO_LIMIT),
]


def pictured(part, faces):
    pack = {faces.say(card): card for r in Rank for c in (*Court, None) if (card := Card(r, c))}
    names = [card["aria-label"].partition(" as ")[0] for card in part.select(".card")]
    return tuple(pack[name] for name in names)


def assert_melds_are_as_claimed(chapters, rules):
    examples = [each for chapter in chapters for each in chapter.select(".legal, .illegal")]
    assert examples
    for example in examples:
        verdict = judge_meld(pictured(example, rules.faces), rules)
        assert example.first("figcaption b").text == ("Yes." if verdict.good else "No."), (
            example.text
        )


def chapter_of(phone, table):
    return phone.get(f"{table.play_link}/rules").first(".chapter")


@pytest.mark.parametrize("rules", TABLES)
def test_every_pictured_meld_is_as_legal_at_this_table_as_it_claims(guest, new_game, rules):
    assert_melds_are_as_claimed([chapter_of(guest, new_game(rules))], rules)


@pytest.mark.parametrize("rules", TABLES)
def test_every_card_is_pictured_once_with_its_true_value(guest, new_game, rules):
    groups = chapter_of(guest, new_game(rules)).select(".values li")
    shown = [
        (card, group.element.findtext("*[@class='unseen']"))
        for group in groups
        for card in pictured(group, rules.faces)
    ]
    pack = map(Card, (*rules.ranks, Rank.WILD))
    said = {card: ngettext("%(num)s point", "%(num)s points", rules.points(card)) for card in pack}
    assert sorted(shown) == [*said.items()]


@pytest.mark.parametrize("rules", [rules for rules in TABLES if not rules.has_contracts])
def test_every_pictured_rumino_hand_gets_the_referees_verdict(guest, new_game, rules):
    hands = chapter_of(guest, new_game(rules)).select(".judged")
    verdicts = [judge_rumino(pictured(hand, rules.faces), rules).headline for hand in hands]
    assert [hand.first("figcaption").text for hand in hands] == verdicts != []


def test_the_usual_rules_picture_every_way_to_end_a_round_of_rumino(stranger):
    hands = stranger.get("/rules").select(".judged")
    kinds = [judge_rumino(pictured(hand, Faces.STANDARD), RUMINO).kind for hand in hands]
    assert kinds == ["knock", "none", "gin", "rumino", "rumino"]


def test_the_pictured_score_adds_up(stranger):
    assert stranger.get("/rules").texts(".counted figcaption") == ["5 + 10 + 15 + 20 = 50 points"]


def test_every_reading_has_its_reason(stranger):
    page = stranger.get("/rules")
    counts = {c["id"]: len(c.select(".reading")) for c in page.select(".chapter:has(.reading)")}
    assert counts == {"luminese": 8, "rumino": 7, "every_game": 12}
    assert all(len(reading.partition("Why: ")[2]) > 20 for reading in page.texts(".reading"))


def test_every_contract_house_rule_and_phrase_is_explained(stranger):
    page = stranger.get("/rules")
    assert page.texts(".contracts b") == [
        LUMINESE.contract_name(contract) for contract in CONTRACTS
    ]
    assert all(rule.label in page.texts("#house_rules")[0] for rule in HOUSE_RULES)
    assert "Baashek vovka “Sheep thief”" in page.texts("#phrases dt")


def test_the_faces_can_be_switched_and_an_unknown_choice_gives_ordinary_ones(stranger):
    ordinary = stranger.get("/rules?faces=tarot")
    assert "A joker is wild" in ordinary.text
    assert "A Solasigh is wild" in ordinary.follow("Show Luminese").text


def test_a_games_rules_open_on_that_game_with_its_house_rules_and_a_way_back(guest, new_game):
    table = new_game(replace(RUMINO, knock_at=5, gin_bonus=25, limit=150))
    page = guest.get(table.play_link).follow("Knock at 5")
    assert page.texts("h2") == ["Knock at 5 or fewer", "At this table", "Rumino"]
    assert all(words in page.text for words in ("no more than 5.", "You score −25", "Reach 150"))
    assert page.follow("Back").path == table.play_link


@pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)
def test_a_games_rules_are_short_until_unfolded_and_name_no_other_game(guest, new_game, rules):
    page = guest.get(f"{new_game(rules).play_link}/rules")
    names = {other.title.removeprefix("Luminese ") for other in GAMES.values()} - {"Rummy"}
    named = {name for name in (*names, LUMINESE.title) if name in page.text}
    assert {name for name in named if name not in rules.title} == set()
    assert [part["id"] for part in page.select("section")[:2]] == ["this-round", "this-table"]
    readings = page.select(".reading")
    assert {each.element.xpath("count(ancestor::details)") for each in readings} == {1}
    for folded in page.select("details:not([open]) > div"):
        folded.element.drop_tree()
    assert len(page.text.split()) < 300


def test_the_round_being_played_is_picked_out(guest, table):
    page = guest.get(f"{table.play((0, 5, 5, 5)).play_link}/rules")
    assert page.texts("[aria-current] b") == [LUMINESE.contract_name(CONTRACTS[1])]


def test_the_rules_of_a_game_open_on_this_rounds_contract(guest, table):
    page = guest.get(f"{table.play((0, 5, 5, 5)).play_link}/rules")
    assert page.texts("h2")[0] == "1 set and 1 run"
    assert "1 set of 3 and 1 run of 4 in one suit" in page.texts("#this-round")[0]


@pytest.mark.parametrize("faces", Faces)
def test_each_contracts_picture_meets_that_contract(stranger, faces):
    rules = replace(KNOCKOUT, faces=faces)
    ranks = {faces.letter(rank): rank for rank in rules.ranks}
    pictures = stranger.get(f"/rules?faces={faces}").select(".contracts .outline")
    for contract, picture in zip(CONTRACTS, pictures, strict=True):
        drawn = picture.select(".card")
        hand = [Card(ranks[card.text], Court(int(card.first("use")["href"][-1]))) for card in drawn]
        assert judge_contract(hand, contract, rules).points_after == 0


def test_a_watcher_reads_the_rules_without_seeing_another_link(owner, table):
    page = owner.get(f"{table.watch_link}/rules")
    assert page.follow("Back").path == table.watch_link
    assert table.row.play_key not in page.response.text


def test_the_rules_of_a_game_need_its_link(stranger):
    assert stranger.get("/g/not-a-key/rules").status == 404


@pytest.mark.parametrize("faces", Faces)
def test_the_melds_on_the_rules_card_are_as_legal_as_they_claim(stranger, faces):
    chapters = stranger.get(f"/printouts/rules?faces={faces}").select(".chapter")
    assert_melds_are_as_claimed(chapters[:2], replace(KNOCKOUT, faces=faces))
    assert_melds_are_as_claimed(chapters[2:], RUMINO)


@pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)
def test_each_game_has_a_blank_sheet_with_its_contracts_filled_in(stranger, rules):
    page = stranger.get("/printouts").follow(rules.title)
    assert page.texts("h1") == [rules.title]
    assert all(rules.contract_name(contract) in page.text for contract in rules.contracts)
    assert ("Sevchki" in page.text) == (rules in (KNOCKOUT, LUMINESE))
    assert ("100 or more is eliminated" in page.text) == rules.eliminates
    assert set(page.texts("td")) == {""}


def test_there_is_no_blank_sheet_for_another_game(stranger):
    assert stranger.get("/printouts/sheet/poker").status == 404


@pytest.mark.parametrize("players", [2, 7, 12])
def test_a_blank_sheet_has_a_column_for_each_player_chosen(stranger, players):
    page = stranger.get("/printouts").follow(str(players)).follow(KNOCKOUT.title)
    assert {len(row.select("td")) for row in page.select(".blank tr")} == {players}


@pytest.mark.parametrize("players", ["1", "13", "six", ""])
def test_there_is_no_blank_sheet_for_another_number_of_players(stranger, players):
    assert stranger.get(f"/printouts/sheet/rumino?players={players}").status == 404


@pytest.mark.parametrize(
    ("rules", "said", "unsaid"),
    [
        (
            replace(RUMINO, knock_at=5, gin_bonus=25, limit=150, ace_high=True),
            ("no more than 5 ", "scores −25", "Reach 150", "An ace is low, or above the king."),
            ("100", "Aces are low"),
        ),
        (replace(KNOCKOUT, limit=250), ("250 or more is eliminated",), ("100",)),
        (LUMINESE, ("the lowest total wins",), ("eliminated",)),
    ],
)
def test_a_tables_rules_card_prints_its_own_rules(guest, new_game, rules, said, unsaid):
    table = new_game(rules)
    page = guest.get(table.play_link + "/rules").follow("Rules on one page")
    assert [words for words in (*said, *unsaid) if words in page.text] == [*said]
    assert table.row.play_key not in page.response.text
