"""The words in which a game is played, wherever they differ by game or by card faces."""

from dataclasses import dataclass, replace

from rules.cards.faces import Faces


@dataclass(frozen=True)
class MeldWords:
    bundle: str
    procession: str
    court: str


# These go with the cards in the players' hands, whatever the game.
MELD_WORDS = {
    Faces.STANDARD: MeldWords(bundle="set", procession="run", court="suit"),
    Faces.LUMINESE: MeldWords(bundle="bundle", procession="procession", court="court"),
}


@dataclass(frozen=True)
class Vocabulary:
    # Whose turn it is.
    turn_title: str
    next_turn: str
    whose_turn: str
    your_turn: str
    has_the_turn: str
    the_head: str
    # Ending a round.
    end_the_round: str
    ended_the_round: str
    rounds_ended: str
    nobody_ended: str
    holds_nothing: str
    # For a first-timer, where the title of the turn is not a plain word.
    turn_explained: str = ""
    # Taking the discard out of turn.
    buy: str = ""
    buy_explained: str = ""
    # The title for whoever takes most cards in that way.
    takers_heading: str = "Most buys"
    takers_title: tuple[str, str] | None = None
    # The game's own names for a set and a run.
    meld_names: tuple[str, str] | None = None
    # The title that a great loser may claim.
    losers_title: str = ""
    # Whether players may also call the cards by their Luminese names.
    names_luminese_cards: bool = False


LUMINESE_WORDS = Vocabulary(
    turn_title="Head",
    turn_explained="Head means whose turn it is",
    next_turn="Next Head",
    whose_turn="Who is the Head?",
    your_turn="You are the Head",
    has_the_turn="is the Head",
    the_head="the Head",
    end_the_round="go out",
    ended_the_round="went out",
    rounds_ended="Went out",
    nobody_ended="Nobody has 0. Did the round stall, so that nobody went out?",
    holds_nothing="Went out",
    buy="Za ne?",
    buy_explained="“For me?” Asking for the discard",
    takers_heading="Baashek vovka",
    takers_title=("the sheep thief", "the sheep thieves"),
    meld_names=("Sevchki", "Schetzye"),
    losers_title="Self-declared winner",
    names_luminese_cards=True,
)
RUMINO_WORDS = Vocabulary(
    turn_title="Turn",
    next_turn="Next player",
    whose_turn="Whose turn is it?",
    your_turn="Your turn",
    has_the_turn="to play",
    the_head="the current player",
    end_the_round="end the round",
    ended_the_round="knocked or went gin",
    rounds_ended="Rounds ended",
    nobody_ended="Nobody knocked or went gin. Did the round stall?",
    holds_nothing="No loose cards",
)
CONTRACT_WORDS = replace(
    RUMINO_WORDS,
    end_the_round=LUMINESE_WORDS.end_the_round,
    ended_the_round=LUMINESE_WORDS.ended_the_round,
    rounds_ended=LUMINESE_WORDS.rounds_ended,
    nobody_ended=LUMINESE_WORDS.nobody_ended,
    holds_nothing=LUMINESE_WORDS.holds_nothing,
    buy="Buy",
    buy_explained="Taking the discard out of turn",
)
