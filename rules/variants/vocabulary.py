"""The words in which a game is played, wherever they differ by game."""

from dataclasses import dataclass, replace

from rules.language import Lazy


@dataclass(frozen=True)
class Vocabulary:
    # Whose turn it is.
    turn_title: str
    next_turn: str
    whose_turn: str
    your_turn: str
    has_turn: Lazy
    # Ending a round.
    rounds_ended: str
    nobody_ended: str
    only_one_ends: Lazy
    holds_nothing: str
    # For a first-timer, where the title of the turn is not a plain word.
    turn_explained: str = ""
    # Taking the discard out of turn.
    buy: str = ""
    buy_explained: str = ""
    how_to_buy: str = ""
    # The title for whoever takes most cards in that way.
    takers_heading: str = Lazy("Most buys")
    # What the story says of one such player, and of several.
    took_most: tuple[Lazy, Lazy] = (
        Lazy("%(names)s bought most, and took %(cards)s extra cards."),
        Lazy("%(names)s bought most, and each took %(cards)s extra cards."),
    )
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
    rounds_ended=Lazy("Went out", "in how many rounds"),
    nobody_ended=Lazy("Nobody has 0. Did the round stall, so that nobody went out?"),
    only_one_ends=Lazy("Only one player can go out, but %(names)s did."),
    holds_nothing=Lazy("Went out"),
    # Translators: Luminese, so leave it as it is.
    buy=Lazy("Za ne?"),
    buy_explained=Lazy("“For me?” Asking for the discard"),
    how_to_buy=Lazy("Want the discard when it is not your turn? Say “Za ne?” to the Head."),
    takers_heading="Baashek vovka",
    took_most=(
        Lazy("%(names)s, the sheep thief, took %(cards)s extra cards by za ne."),
        Lazy("%(names)s, the sheep thieves, each took %(cards)s extra cards by za ne."),
    ),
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
    rounds_ended=Lazy("Rounds ended"),
    nobody_ended=Lazy("Nobody knocked or went gin. Did the round stall?"),
    only_one_ends=Lazy("Only one player can end the round, but %(names)s did."),
    holds_nothing=Lazy("No loose cards"),
)
CONTRACT_WORDS = replace(
    RUMINO_WORDS,
    rounds_ended=LUMINESE_WORDS.rounds_ended,
    nobody_ended=LUMINESE_WORDS.nobody_ended,
    only_one_ends=LUMINESE_WORDS.only_one_ends,
    holds_nothing=LUMINESE_WORDS.holds_nothing,
    buy=Lazy("Buy"),
    how_to_buy=Lazy("Want the discard when it is not your turn? Say “Buy” to the current player."),
    buy_explained=Lazy("Taking the discard out of turn"),
)
