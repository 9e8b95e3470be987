"""Reads cards as people type and say them. What could mean two things is asked about.

    hand    = { phrase | suit ":" | break | filler }
    phrase  = [ article ] card | number plural | number "x" card | [ article ] card "x" number
            | [ article | number ] pair [ "of" ] plural | [ article ] double card
            | [ article ] group [ "of" ] ( card | plural )
            | [ "of" ] [ article ] card ( "to" | "-" ) card
    card    = [ colour ] ( rank [ [ "of" ] suit ] | suit rank | notation )

The grammar is ambiguous, as speech is: "a" is also an ace, a number is also a rank, and "7s" is
also a spade. So every reading is followed to the end, and they must all agree.

A phone understands its own language, English cards and the notation. What Baashek wrote is read
as notation alone, so 7c is a club on every phone, though an Italian who types it is asked.

    card_words/    A table of words for each language. `language.py` says what one holds.
    words.py       All that each word of a text can mean.
    neighbours.py  The few meanings that the words around rule out.
    phrases.py     Every way to read the words as phrases.
    suits.py       Which cards share a suit that is said once.
    hands.py       Whether the readings agree.

`said_round.py` reads a whole round, with `mentions.py` for the names, `said_score.py` for what
follows each, `verbs_first.py` for "ha chiuso Mia", and `totals.py` for numbers.
"""

from rules.reading.hands import Reading, SeveralReadings, read_cards, read_count
from rules.reading.saying import say_count, write_count

__all__ = ["Reading", "SeveralReadings", "read_cards", "read_count", "say_count", "write_count"]
