from dataclasses import replace

import pytest

from rules.errors import AlreadyDone, Illegal, Outdated
from rules.game.events import (
    DiscardsTaken,
    HeadPassed,
    HeadSet,
    MeldEnteredAgain,
    PlayedOff,
    SolasighFreed,
    SwapTakenBack,
    WentDown,
)
from rules.game.events.turns import nearest_asker
from rules.referee.melds import Bundle, Procession
from rules.variants.games import KNOCKOUT, RUMINO
from tests.support.games import begin, do, play
from tests.support.notation import cards

SEVENS, NINES = Bundle(cards("7su 7au S")), Bundle(cards("9su 9au 9wi"))
WINTER, SPRING = Procession(cards("3wi 4wi S 6wi")), Procession(cards("Ksp Csp Msp Bsp"))


def round_two(*events, rules=KNOCKOUT):
    """One bundle and one procession. Ann deals, and is down with the sevens and Winter."""
    return do(begin(rules, rounds=[(0, 5, 5, 5)]), WentDown(2, 0, (SEVENS, WINTER)), *events)


def card(text):
    return cards(text)[0]


def table(log):
    return [laid.meld for laid in log.game.play.melds]


def test_the_player_to_the_left_becomes_the_head():
    assert do(begin(), HeadPassed(1, 0), HeadPassed(1, 1)).game.head == 2


def test_two_taps_on_one_turn_move_the_head_once():
    with pytest.raises(AlreadyDone):
        do(begin(), HeadPassed(1, 0), HeadPassed(1, 0))


def test_the_head_can_be_set_to_anyone_still_in():
    log = begin(rounds=[(0, 5, 5, 100)])
    assert do(log, HeadSet(2, 2)).game.head == 2
    with pytest.raises(Illegal, match="Di is no longer"):
        do(log, HeadSet(2, 3))


def test_za_ne_goes_to_the_asker_nearest_the_heads_left_past_eliminated_seats():
    game = begin(players=5, rounds=[(0, 5, 5, 100, 5)]).game
    assert nearest_asker(game, head=2, askers={0, 1, 3, 4}) == 4
    assert nearest_asker(game, head=2, askers={1, 0}) == 0
    assert nearest_asker(game, head=2, askers={2}) is None


def test_n_discards_grow_a_hand_by_2n_and_the_head_stays_the_head():
    game = do(begin(), DiscardsTaken(1, 0, 2, 3), DiscardsTaken(1, 0, 2, 1, had=6)).game
    assert (game.play.za_ne_cards, game.head) == ({2: 8}, 0)


def test_two_phones_record_one_za_ne_once():
    with pytest.raises(AlreadyDone):
        do(begin(), DiscardsTaken(1, 0, 2, 3), DiscardsTaken(1, 0, 2, 3))


@pytest.mark.parametrize("melds", [(SEVENS,), (SEVENS, WINTER), (SEVENS, NINES, NINES)])
def test_going_down_lays_the_whole_contract_and_no_meld_beyond_it(melds):
    with pytest.raises(Illegal, match="2 sets"):
        do(begin(), WentDown(1, 0, melds))


def test_a_player_goes_down_once_a_round():
    with pytest.raises(Illegal, match="once a round"):
        round_two(WentDown(2, 0, (NINES, SPRING)))


def test_going_down_out_of_turn_moves_the_head():
    assert round_two(WentDown(2, 2, (NINES, SPRING))).game.head == 2


def test_a_player_marked_as_down_may_enter_the_cards_later_without_taking_the_turn():
    log = round_two(WentDown(2, 2), HeadSet(2, 3), WentDown(2, 2, (NINES, SPRING)))
    assert (log.game.head, table(log)) == (3, [SEVENS, WINTER, NINES, SPRING])


def test_the_table_never_holds_more_copies_than_the_pack():
    with pytest.raises(Illegal, match=r"4 of one card .7 of hearts.*melds on the table"):
        round_two(WentDown(2, 1, (Bundle(cards("7su 7su 7su")), SPRING)))


def test_a_player_plays_off_on_their_own_melds_in_the_turn_of_going_down():
    log = round_two(PlayedOff(2, 1, WINTER, 0, card("2wi"), low_end=True))
    assert table(log)[1] == Procession(cards("2wi 3wi 4wi S 6wi"))


def test_playing_off_on_anothers_meld_needs_both_to_be_down():
    playing = PlayedOff(2, 0, SEVENS, 1, card("7wi"))
    with pytest.raises(Illegal, match="Bo must go down"):
        round_two(playing)
    assert table(round_two(WentDown(2, 1), playing))[0] == Bundle(cards("7su 7au S 7wi"))


def test_two_processions_never_merge_even_where_they_touch():
    upper = Procession(cards("8wi 9wi 10wi Kwi"))
    log = round_two(WentDown(2, 1, (NINES, upper)), PlayedOff(2, 1, WINTER, 1, card("7wi")))
    assert table(log)[1::2] == [Procession(cards("3wi 4wi S 6wi 7wi")), upper]


def test_a_complete_procession_takes_nothing_more():
    full = Procession(cards("Bwi 2wi 3wi 4wi 5wi 6wi 7wi 8wi 9wi 10wi Kwi Cwi Mwi Bwi"))
    with pytest.raises(Illegal, match="complete"):
        round_two(MeldEnteredAgain(2, 1, WINTER, full), PlayedOff(2, 1, full, 0, card("S")))


def test_the_house_rule_on_wilds_holds_on_the_table():
    even = Bundle(cards("7su 7au S S"))
    log = round_two(
        PlayedOff(2, 0, SEVENS, 0, card("S")), rules=replace(KNOCKOUT, limit_wilds=True)
    )
    with pytest.raises(Illegal, match="house rule"):
        do(log, PlayedOff(2, 0, even, 0, card("S")))


def test_two_phones_play_one_card_off_once():
    with pytest.raises(AlreadyDone):
        round_two(*[PlayedOff(2, 0, SEVENS, 0, card("7wi"))] * 2)
    with pytest.raises(Outdated):
        round_two(*[PlayedOff(2, 0, SEVENS, 0, card(each)) for each in ("7wi", "7sp")])


def test_only_the_card_that_a_solasigh_stands_for_frees_it():
    with pytest.raises(Illegal, match="does not stand for"):
        round_two(SolasighFreed(2, 1, WINTER, 0, card("5su"), 2))


def test_a_player_already_down_may_free_a_solasigh_and_owes_nothing():
    log = round_two(SolasighFreed(2, 0, SEVENS, 0, card("7wi"), 2))
    assert (table(log)[0], log.game.play.debt) == (Bundle(cards("7su 7au 7wi")), None)


def test_a_head_who_frees_a_solasigh_must_go_down_in_that_turn():
    log = round_two(SolasighFreed(2, 1, WINTER, 1, card("5wi"), 2))
    passing = HeadPassed(2, log.game.play.turn)
    for escape in (passing, HeadSet(2, 2), WentDown(2, 2), DiscardsTaken(2, 2, 3, 1)):
        with pytest.raises(Illegal, match="Bo freed a wild card"):
            do(log, escape)
    assert do(log, WentDown(2, 1, (NINES, SPRING)), passing).game.head == 2


def test_taking_the_swap_back_returns_every_solasigh_of_that_turn():
    freeing = (
        SolasighFreed(2, 1, WINTER, 1, card("5wi"), 2),
        SolasighFreed(2, 0, SEVENS, 1, card("7sp"), 2),
    )
    log = round_two(*freeing, SwapTakenBack(2))
    assert (table(log), log.game.play.debt) == ([SEVENS, WINTER], None)


def test_tracking_never_blocks_scoring_and_is_cleared_by_it():
    log = play(round_two(SolasighFreed(2, 1, WINTER, 1, card("5wi"), 2)), (5, 5, 0, 5))
    assert (log.game.play.number, table(log), log.game.play.debt) == (3, [], None)


def test_a_stale_meld_is_entered_again_as_the_same_kind():
    longer = Procession(cards("3wi 4wi 5wi 6wi 7wi"))
    assert table(round_two(MeldEnteredAgain(2, 1, WINTER, longer)))[1] == longer
    with pytest.raises(Illegal, match="cannot change its kind"):
        round_two(MeldEnteredAgain(2, 1, WINTER, NINES))


def test_rumino_has_no_melds_on_the_table_and_no_za_ne():
    log = begin(RUMINO)
    assert not log.allows(WentDown(1, 0))
    assert not log.allows(DiscardsTaken(1, 0, 1, 1))
