"""Random evenings through the score screen's pure steps, against the real app.

A player reads the name above the keys, and means a key for that name. The test carries each
batch by hand, so it can lose a request or its answer at any moment.
"""

from collections import Counter, defaultdict
from random import Random

import pytest

from rules.game.events import Joined, Redealt, RoundScored, ScoreEntered, Undone
from rules.variants.games import CONTINENTAL, LUMINESE
from tests.browser.scoring.pure_steps import load_steps, run_step
from tests.support.phone import JSON, Phone
from tests.support.stored import stored_events, stored_game

ACTIONS = 900
CARD_POINTS = {
    LUMINESE: {"A": 15, "2": 5, "7": 5, "K": 10, "*": 20},
    CONTINENTAL: {"A": 20, "2": 2, "7": 7, "K": 10, "*": 50},
}


class Player:
    """One phone, and what its holder has meant so far."""

    def __init__(self, evening, me=None):
        self.evening, self.chance, self.me = evening, evening.chance, me
        self.browser, self.clock = Phone(evening.app), 0
        self.start_round()

    def start_round(self):
        self.number = self.evening.game.game.play.number
        self.address = f"{self.evening.game.play_link}/score/{self.number}"
        self.meant, self.newest = Counter(), {}
        self.may_replace, self.saved_on = defaultdict(set), []
        self.meant_in_deal = set()
        self.open(*self.evening.page.evaluate("[pure.EMPTY_OUTBOX, pure.FRESH_KEYPAD]"))

    def open(self, outbox, keypad):
        unstored = {"me": self.me, "reading": None, "failure": None, "lastTap": None}
        self.state = {"round": self.news(), "outbox": outbox, "keypad": keypad, **unstored}
        self.step("askAgain")
        self.step("opened")
        # Opening never arms the keys to replace a score.
        assert self.picked is None or self.shown[self.picked] is None

    def news(self):
        return self.browser.get(self.address, headers=JSON).response.json

    def step(self, name, *values):
        after = run_step(self.evening.page, name, self.state, *values)
        self.state, self.choices, self.fields = after["state"], after["choices"], after["fields"]
        self.said = after["said"]
        self.seats = self.state["round"]["seats"]
        points = (int(each) if each and each.isdigit() else each for each in after["shown"])
        self.shown = dict(zip(self.seats, points, strict=True))
        names = self.evening.game.game.names
        named = [seat for seat in self.seats if after["heading"].startswith(f"{names[seat]} ")]
        self.picked = next(iter(named), None)

    def tap(self, step, value=""):
        self.clock += 1000
        bounces = [0, self.chance.randint(10, 110)] if self.chance.random() < 0.2 else [0]
        for later in bounces:
            self.step("tapped", {"step": step, "value": str(value), "at": self.clock + later})

    def score(self):
        seat, expected = self.picked, dict(self.shown)
        usual = self.by_number_pad if self.evening.rules is CONTINENTAL else self.by_key
        usual = usual if 0 in self.shown.values() else self.by_going_out
        points = self.chance.choice([usual] * 3 + [self.by_sum, self.by_cards])()
        if seat is None:
            assert self.state["keypad"]["spare"], "a key was ignored without a word"
        else:
            expected[seat] = points
            self.mean(seat, points)
            start = self.seats.index(seat)
            order = self.seats[start:] + self.seats[:start] if self.me is None else [1]
            assert self.picked == next((each for each in order if expected[each] is None), None)
        assert self.shown == expected

    def mean(self, seat, points):
        self.newest[seat] = points
        self.meant[seat, points] += 1
        self.meant_in_deal.add((seat, points, self.state["round"]["redeals"]))

    def by_going_out(self):
        self.tap("total", 0)
        return 0

    def by_key(self):
        points = 5 * self.chance.randint(1, 25)
        self.tap("total", points)
        return points

    def by_number_pad(self):
        points = self.chance.randint(1, 150)
        if self.state["keypad"]["mode"] == "count":
            self.tap("mode", "count")
        for digit in f"{points}7":
            self.tap("digit", digit)
        self.tap("erase")
        self.finish("enter")
        return points

    def finish(self, step):
        """Now and then the player forgets, taps on, and only then sees the question."""
        if self.chance.random() < 0.2:
            self.tap(*self.chance.choice([("total", 0), ("sitsOut",)]))
            self.tap(*self.chance.choice([("digit", 4), ("card", "K"), ("enter",)]))
            step = "keep"
        self.tap(step)

    def by_sum(self):
        first, second = (5 * self.chance.randint(1, 30) for _ in range(2))
        self.tap("mode", "other")
        for digit in f"{first}+{second}":
            self.tap("digit", digit)
        self.tap(self.chance.choice(["enter", "leave"]))
        return first + second

    def by_cards(self):
        worth = CARD_POINTS[self.evening.rules]
        hand = self.chance.choices([*worth], k=self.chance.randint(1, 4))
        if self.state["keypad"]["mode"] != "count":
            self.tap("mode", "count")
        self.tap("clear")
        for card in hand:
            self.tap("card", card)
        self.finish("done")
        return sum(map(worth.get, hand))

    def tap_a_name(self):
        seat = self.chance.choice(self.seats)
        self.may_replace[seat].add(self.shown[seat])
        self.tap("name", seat)
        assert self.picked == seat

    def answer_a_question(self):
        if self.choices:
            choice = self.chance.choice(self.choices)
            if choice["step"] == "save":
                return self.save(choice["value"])
            if choice["step"] in ("moveUp", "noRepeat"):
                return self.tap("noRepeat")
            seat = int(choice["value"])
            if choice["step"] == "drop":
                self.newest.pop(seat)
            else:
                (entry,) = (
                    each for each in self.state["outbox"]["entries"] if each["seat"] == seat
                )
                theirs = entry["refusal"].get("dispute", {}).get("theirs", "blank")
                if entry["refusal"].get("isOfOldDeal"):
                    self.mean(seat, int(entry["shown"]))
                self.may_replace[seat].add(None if theirs == "blank" else int(theirs))
            self.tap(choice["step"], seat)
        return None

    def save(self, how="yes"):
        self.saved_on.append(dict(self.shown))
        self.tap("save", how)

    def reload(self):
        self.open(self.state["outbox"], self.state["keypad"])

    def poll(self):
        round_, picked, outbox = self.news(), self.picked, self.state["outbox"]
        is_idle = not (outbox["batch"] or outbox["changed"])
        if is_idle and round_["moment"] != self.state["round"]["moment"]:
            is_same_deal = round_["redeals"] in (None, self.state["round"]["redeals"])
            self.step("heard", round_)
            assert picked in (None, self.picked) or not is_same_deal

    def lose_the_request(self):
        self.step("batched", f"{self.chance.random()}")

    def lose_the_answer(self):
        self.lose_the_request()
        if not self.fields:
            return None
        before = self.evening.game.log
        form = {"csrf_token": self.state["round"]["csrf"], **dict(self.fields)}
        answer = self.browser.send("POST", self.address, data=form, headers=JSON).response.json
        self.check_stored(before)
        return answer

    def send(self):
        if answer := self.lose_the_answer():
            self.step("answered", self.state["outbox"]["batch"], answer)
            self.check_nothing_is_lost()

    def check_stored(self, log):
        game = self.evening.game
        for event in stored_events(game.store, game.row.id)[log.event_count :]:
            entries = {seat: score.points for seat, score in log.game.entries.items()}
            if isinstance(event, ScoreEntered):
                seat, points = event.entry.seat, event.entry.score.points
                self.meant[seat, points] -= 1
                assert self.meant[seat, points] >= 0, "stored twice, or never meant"
                assert (seat, points, log.game.play.redeals) in self.meant_in_deal
                assert entries.get(seat) in {None, points, *self.may_replace[seat]}
                self.evening.ever_stored.add((self.number, seat, points))
            else:
                assert entries in self.saved_on
            self.evening.seen[type(event)] += 1
            log = log.apply(event)

    def check_nothing_is_lost(self):
        held = {entry["seat"]: entry for entry in self.state["outbox"]["entries"]}
        for seat, points in self.newest.items():
            if seat in held:
                assert held[seat]["shown"] == str(points)
                self.evening.seen["disputes"] += "dispute" in held[seat].get("refusal", {})
            else:
                assert (self.number, seat, points) in self.evening.ever_stored

    def act(self):
        if self.state["round"]["closed"]:
            self.send()
            self.send()
            # What came too late is still held, for the banner that offers it as a correction.
            assert bool(self.state["outbox"]["entries"]) <= bool(self.state["round"]["late"])
            self.start_round()
        actions = {
            **{self.score: 12, self.tap_a_name: 2, self.save: 3, self.answer_a_question: 5},
            **{self.send: 9, self.poll: 4, self.reload: 1},
            **{self.lose_the_request: 2, self.lose_the_answer: 2},
        }
        self.chance.choices([*actions], [*actions.values()])[0]()


class Evening:
    def __init__(self, page, app, rules, seed):
        self.page, self.app, self.rules, self.chance = page, app, rules, Random(seed)
        self.seen, self.ever_stored = Counter(), set()
        self.new_game()

    def new_game(self):
        players = self.chance.randint(3, 6)
        self.game = stored_game(self.app.extensions["store"], self.rules, players)
        self.ever_stored.clear()
        self.players = [Player(self), Player(self, self.chance.choice([None, "Bo"]))]

    def go_on(self):
        log, roll = self.game.log, self.chance.random()
        if log.game.is_over:
            self.new_game()
        elif roll < 0.04 and log.done and isinstance(log.done.action, ScoreEntered):
            self.game.do(Undone(log.done.sequence))
            self.seen[Undone] += 1
        elif roll < 0.045 and log.allows(joined := Joined("Late", 0)):
            self.game.do(joined)
        elif roll < 0.055 and log.allows(
            again := Redealt(log.game.play.number, log.game.play.turn)
        ):
            self.game.do(again)
            self.seen[Redealt] += 1
        else:
            self.chance.choices(self.players, [3, 1])[0].act()


@pytest.mark.parametrize("rules", CARD_POINTS, ids=lambda rules: rules.game)
@pytest.mark.parametrize("seed", range(2))
def test_every_stored_score_is_the_one_that_was_meant(phone, app, rules, seed):
    load_steps(phone)
    evening = Evening(phone, app, rules, seed)
    for _ in range(ACTIONS):
        evening.go_on()
    kinds = (ScoreEntered, RoundScored, Undone, Redealt, "disputes")
    assert all(evening.seen[each] for each in kinds)


@pytest.fixture
def scorers(phone, app):
    """A dozen phones, each alone with a new game."""
    load_steps(phone)
    return lambda rules: (Evening(phone, app, rules, seed).players[0] for seed in range(12))


def test_a_key_tapped_twice_is_asked_about_and_the_scores_move_up(scorers):
    for player in scorers(LUMINESE):
        meant = player.chance.sample(range(0, 125, 5), len(player.seats))
        twice = player.chance.randrange(len(meant) - 1)
        for at, points in enumerate(meant):
            player.tap("total", points)
            if at == twice:
                player.clock -= 760
                player.tap("total", points)
        player.tap("save", "yes")
        assert player.state["outbox"]["save"] is None
        assert f"Was {meant[twice]} tapped twice" in player.said
        player.tap("moveUp")
        assert list(player.shown.values()) == meant


def test_every_typed_character_is_sent_or_stays_in_the_box(scorers):
    for player in scorers(CONTINENTAL):
        text = player.chance.choice("-−x.") + str(player.chance.randint(1, 99))
        for key in [*text, "Enter"]:
            meaning = "([state, key]) => pure.meaningOf(state, key)"
            player.tap(*player.evening.page.evaluate(meaning, [player.state, key]))
        if text[0] in "-−":
            assert player.state["keypad"]["typed"] == text
            player.tap("anyway")
        (entry,) = player.state["outbox"]["entries"]
        assert entry["points"] == text.replace("−", "-")


def test_a_mend_calls_back_a_waiting_save_and_asks_for_another(scorers):
    for player in scorers(LUMINESE):
        for seat in player.seats:
            player.tap("total", 5 * seat)
            player.mean(seat, 5 * seat)
            if player.chance.random() < 0.2:
                player.lose_the_request()
        player.save()
        player.lose_the_request()
        player.tap("name", 1)
        player.tap("total", 60)
        player.mean(1, 60)
        player.may_replace[1].add(5)
        player.send()
        player.send()
        assert "tap Save again" in player.said
        assert not player.evening.game.game.lines
        player.save()
        player.send()
        assert player.evening.game.totals[1] == 60
