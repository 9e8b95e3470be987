"""The words in which a game is played, wherever they differ by game or by card faces."""

from dataclasses import dataclass, replace

from rules.cards.faces import Faces
from rules.language import Lazy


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
    has_turn: Lazy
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
    how_to_buy: str = ""
    # The title for whoever takes most cards in that way.
    takers_heading: str = Lazy("Most buys")
    takers_title: tuple[str, str] | None = None
    # The game's own names for a set and a run.
    meld_names: tuple[str, str] | None = None
    # The title that a great loser may claim.
    losers_title: str = ""
    # Whether players may also call the cards by their Luminese names.
    names_luminese_cards: bool = False


LUMINESE_WORDS = Vocabulary(
    turn_title=Lazy("Head"),
    turn_explained=Lazy("Head means whose turn it is"),
    next_turn=Lazy("Next Head"),
    whose_turn=Lazy("Who is the Head?"),
    your_turn=Lazy("You are the Head"),
    has_turn=Lazy("%(name)s is the Head"),
    has_the_turn="is the Head",
    the_head="the Head",
    end_the_round="go out",
    ended_the_round="went out",
    rounds_ended=Lazy("Went out", "in how many rounds"),
    nobody_ended=Lazy("Nobody has 0. Did the round stall, so that nobody went out?"),
    holds_nothing=Lazy("Went out"),
    buy="Za ne?",
    buy_explained=Lazy("“For me?” Asking for the discard"),
    how_to_buy=Lazy("Want the discard when it is not your turn? Say “Za ne?” to the Head."),
    takers_heading="Baashek vovka",
    takers_title=("the sheep thief", "the sheep thieves"),
    meld_names=("Sevchki", "Schetzye"),
    losers_title=Lazy("Self-declared winner"),
    names_luminese_cards=True,
)
RUMINO_WORDS = Vocabulary(
    turn_title=Lazy("Turn"),
    next_turn=Lazy("Next player"),
    whose_turn=Lazy("Whose turn is it?"),
    your_turn=Lazy("Your turn"),
    has_turn=Lazy("%(name)s to play"),
    has_the_turn="to play",
    the_head="the current player",
    end_the_round="end the round",
    ended_the_round="knocked or went gin",
    rounds_ended=Lazy("Rounds ended"),
    nobody_ended=Lazy("Nobody knocked or went gin. Did the round stall?"),
    holds_nothing=Lazy("No loose cards"),
)
CONTRACT_WORDS = replace(
    RUMINO_WORDS,
    end_the_round=LUMINESE_WORDS.end_the_round,
    ended_the_round=LUMINESE_WORDS.ended_the_round,
    rounds_ended=LUMINESE_WORDS.rounds_ended,
    nobody_ended=LUMINESE_WORDS.nobody_ended,
    holds_nothing=LUMINESE_WORDS.holds_nothing,
    buy=Lazy("Buy"),
    how_to_buy=Lazy("Want the discard when it is not your turn? Say “Buy” to the current player."),
    buy_explained=Lazy("Taking the discard out of turn"),
)
