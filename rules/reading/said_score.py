"""One player's score within a sentence. A stretch of the sentence is a range of its words."""

import re
from dataclasses import replace

from rules.errors import Ambiguous, Illegal, Refused, Unreadable
from rules.game.scores import SITS_OUT, WENT_OUT, Score, check_score, counted, stated, why_unlikely
from rules.language import Lazy, _
from rules.reading.card_words import ENGLISH_WORDS, phones_words
from rules.reading.hands import SeveralReadings, read_count
from rules.reading.language import Kind, Said
from rules.reading.mentions import Mention, Spoken, spoken_words
from rules.reading.saying import quoted
from rules.reading.totals import total_at
from rules.reading.words import USUAL_ALIKE, dictionaries
from rules.variants.ruleset import Call, Ruleset

IN_DOUBT = Lazy("%(typed)s can be read in more than one way. Say each name, then its score.")
TOTAL_OR_CARDS = Lazy("%(typed)s is neither plainly a total nor cards.")
_FULL_STOPS = {*";.!?。؛", "..."}
_STOPS = _FULL_STOPS | set(",、،")
_MARKS = _STOPS | set("\"':=")
_HIGHEST_PIPS = 10
_SEVERAL = (Kind.PLURAL, Kind.UNCHANGING)
_CALLS = {Said.KNOCK: Call.KNOCK, Said.GIN: Call.GIN, Said.RUMINO: Call.RUMINO}
_VERBS, _LONGEST_VERB = (Said.WENT_OUT, Said.SITS_OUT, *_CALLS), 4


class Sentence:
    def __init__(self, text: str, rules: Ruleset, decks: int) -> None:
        self.text, self._rules, self._decks = text, rules, decks
        self._language = language = phones_words()
        self._known = dictionaries(language, rules)[0]
        self.ands = {"&", *language.said(Said.AND)}
        small_words = map(language.said, (Said.FILLER, Said.POINTS, Said.EVERY, Said.EACH))
        self._padding = _MARKS.union(self.ands, *small_words)
        self.spoken = _joined(spoken_words(text), self._padding, language.numbers)
        thousands = rf"(?<=\d)[{language.thousands_mark}](?=\d{{3}}(?!\d))"
        self.words = [re.sub(thousands, "", word.plain) for word in self.spoken]
        # A title alone may be someone's name: "la nonna".
        phrases = [phrase for said in {*Said} - {Said.TITLE} for phrase in language.said(said)]
        self._own_words = {*phrases, *" ".join(phrases).split()}

    def typed(self, stretch: range) -> str:
        return (
            self.text[self.spoken[stretch[0]].start : self.spoken[stretch[-1]].end]
            if stretch
            else ""
        )

    def quoted(self, stretch: range) -> str:
        return quoted(self.typed(stretch))

    def can_be(self, at: int, *kinds: Kind) -> bool:
        return 0 <= at < len(self.words) and self._known.look_up(self.words[at]).can_be(*kinds)

    def says(self, at: int, part: Said) -> bool:
        return 0 <= at < len(self.words) and self.words[at] in self._language.said(part)

    def is_for(self, at: int) -> bool:
        """The a of "15 a Mia" is, but the A of "K, A" is an ace."""
        is_ace = re.search(r"\b[A-Z][, ]+A$", self.typed(range(at + 1))) and not self.text.isupper()
        return self.says(at, Said.FOR) and not is_ace

    def name_begins(self, at: int, previous: Mention) -> int:
        """With the small words of "a la tía Mia 20", where they open a clause."""
        at -= self.says(at - 1, Said.TITLE)
        at -= self.says(at - 1, Said.THE)
        if self._language is ENGLISH_WORDS or not self.is_for(at - 1):
            return at
        before = self.trimmed(range(at - 1))
        between = {*self.words[before.stop : at - 1]}
        if not before or between & _FULL_STOPS:
            return at - 1
        last = self._known.look_up(self.words[before[-1]])
        may_be_ace = self.can_be(at - 1, Kind.CARD) and last.can_be(Kind.CARD)
        if may_be_ace and self.typed(range(at - 1, at)) == "A":
            return at
        # "5, a Mia" may be a list of cards, but "un 5, a Mia" is speech.
        is_speech = last.is_spelled or self.can_be(before[-1] - 1, Kind.ARTICLE)
        opens = bool(between & {",", *self.ands}) and (is_speech or not may_be_ace)
        # "a Mia 20 a Joe 5" keeps to its order.
        score = self.trimmed(range(previous.end, at - 1))
        is_alike = self.is_for(previous.start) and all(self.words[n] not in _STOPS for n in score)
        return at - (opens or is_alike)

    def may_be_one_each(self, stretch: range, players: int) -> bool:
        """In "Mia and Joe 10 and 5" they may have one number each. So with "treinta y cinco"."""
        has_each = any(self.says(at, Said.EVERY) or self.says(at, Said.EACH) for at in stretch)
        if has_each or players == 1:
            return False
        parts = 1 + sum(self.words[at] in self.ands for at in self.trimmed(stretch))
        score = self.reads(stretch)
        return parts == players or (score is not None and len(score.cards) > 1)

    def may_count_again(self, earlier: range, stretch: range) -> bool:
        """In "Mia has two kings and Joe three" he may have three kings."""
        said = self.trimmed(stretch)
        if len(said) != 1 or self.says(said.stop, Said.POINTS):
            return False
        is_few = 0 < self._language.numbers.get(self.words[said[0]], 0) <= USUAL_ALIKE
        hand = self.reads(earlier) if is_few else None
        return hand is not None and len({card.rank for card in hand.cards}) == 1

    def may_name(self, at: int, is_whole_word: bool) -> bool:
        """A player called Jack is not a card, but "a jack" is. Nor is "ten" short for Tennyson."""
        if not is_whole_word:
            # "tía Pilar" is not about Tiago.
            is_title = self.says(at, Said.TITLE) and self._is_unknown_word(at + 1)
            return self._is_unknown(at) and not is_title
        # "a Jack" and "la Regina" may be players, where those words go before names.
        is_titled = self.says(at - 1, Said.FOR) or self.says(at - 1, Said.THE)
        has_article = self.can_be(at - 1, Kind.ARTICLE, Kind.COLOUR) and not is_titled
        is_card = self.can_be(at, Kind.CARD) and has_article
        is_suit = self.can_be(at, Kind.SUIT) and self.can_be(at - 1, Kind.OF)
        return not (is_card or is_suit or self._belongs_to_card(at))

    def _belongs_to_card(self, at: int) -> bool:
        """The small words of "la donna di cuori" are no part of Anna di Leo's name."""
        if self.says(at, Said.THE):
            return self.can_be(at + 1, Kind.CARD, Kind.PLURAL) and self.words[at + 1].isalpha()
        is_among_cards = self.can_be(at + 1, Kind.SUIT) or self.can_be(at - 1, Kind.GROUP)
        return is_among_cards and self.can_be(at, Kind.OF)

    def trimmed(self, stretch: range) -> range:
        """Without the marks and small words at its ends."""
        while stretch and self._is_padding(stretch[0]):
            stretch = stretch[1:]
        while stretch and (self._is_padding(stretch[-1]) or self.words[stretch[-1]] == "-"):
            stretch = stretch[:-1]
        return stretch

    def without_for(self, stretch: range) -> range:
        return stretch[:-1] if stretch and self.is_for(stretch[-1]) else stretch

    def part_with_for(self, stretch: range, whole: bool) -> tuple[range, range | None]:
        """The "15 for" before the next name. Unless it may be the whole, a comma must part it."""
        score = self.trimmed(self.without_for(stretch))
        stops = [at for at in score if self.words[at] in _STOPS]
        if self.without_for(stretch) == stretch or not score or not (stops or whole):
            return stretch, None
        if whole and (not stops or self.reads(score)):
            return stretch[:0], score
        cut = max(stops, key=lambda at: (self.words[at] in _FULL_STOPS, at))
        return range(stretch.start, cut), range(cut, score.stop)

    def is_closed(self, stretch: range) -> bool:
        """Whether a comma or a full stop follows all that it says."""
        return not _STOPS.isdisjoint(self.words[self.trimmed(stretch).stop : stretch.stop])

    def part_verb(self, stretch: range) -> tuple[range, range]:
        """The "chiuso" or "no juega" that ends a stretch."""
        for at in stretch[-_LONGEST_VERB:] if self._language is not ENGLISH_WORDS else ():
            said = " ".join(self.words[at : stretch.stop])
            if any(said in self._language.said(verb) for verb in _VERBS):
                return range(stretch.start, at), range(at, stretch.stop)
        return stretch, stretch[:0]

    def part_strangers(self, stretch: range) -> tuple[range, range]:
        """In "20, Walter 15" an unknown name ends the score, if a score of its own follows."""
        unknown = (at for at in stretch if self._is_unknown_word(at))
        at, end = next(unknown, stretch.stop), next(unknown, stretch.stop)
        if at + 1 >= stretch.stop or self.words[at + 1] in {*_STOPS, *self.ands}:
            return stretch, stretch[:0]
        own = range(stretch.start, at - self.says(at - 1, Said.THE))
        is_name = self.typed(range(at, at + 1)).istitle()
        score, theirs = self.reads(own), self.reads(range(at + 1, end))
        if score and theirs and (is_name or not (score.cards or self._may_count(score, at + 1))):
            return own, range(own.stop, stretch.stop)
        return stretch, stretch[:0]

    def may_be_card(self, before: range, name: range, after: range) -> bool:
        """Whether a name may go on with the last player's cards, as in "Mary king jack five"."""
        if len(name) > 1 + self.says(name.start, Said.THE) or not self.can_be(name[-1], *Kind):
            return False
        previous, following = self.words[name.start - 1], "".join(self.words[name.stop :][:1])
        is_capital = self.typed(name[-1:]).istitle()
        has_verb = following in ("'", *self._language.said(Said.FILLER))
        opens_clause = previous in _STOPS and after and not self._is_padding(after.start)
        # "dos reyes" and "un re ed anche" are cards, whatever follows.
        is_counted = self.can_be(name.start - 1, Kind.NUMBER) and self.can_be(name.start, *_SEVERAL)
        is_subject = has_verb and not (is_counted or self.can_be(name.stop, Kind.BREAK))
        if is_subject or (opens_clause and is_capital):
            return False
        if score := self.reads(before):
            # "Mary 10 Jack 5" is two totals, but "one jack" is a card.
            goes_on = bool(score.cards) or score.points == 1 or self._may_count(score, name.start)
        else:
            goes_on = previous not in {*_STOPS, *self.ands}
        ends = {after.stop, next((at for at in after if self.words[at] in _STOPS), after.stop)}
        return goes_on and any(self._may_read(range(before.start, end)) for end in ends)

    def _may_read(self, stretch: range) -> bool:
        try:
            return not why_unlikely(self.score(stretch), self._rules)
        except Refused as refusal:
            return isinstance(refusal, SeveralReadings)

    def _may_count(self, score: Score, at: int) -> bool:
        """Whether the score may say how many of this card there are, as in "due jack"."""
        return 0 < score.points <= USUAL_ALIKE and self.can_be(at, *_SEVERAL)

    def totals(self) -> list[range]:
        """None at all, unless the sentence holds nothing else."""
        found, at = [], 0
        while at < len(self.words):
            if self._is_padding(at):
                at += 1
            elif total := total_at(self.words, at, self._language):
                found.append(range(at, total[1]))
                at = total[1]
            else:
                return []
        return found

    def score(self, stretch: range) -> Score:
        """Raises `Refused` unless the whole stretch is one score that the table could keep."""
        stretch, call = self.trimmed(stretch), None
        typed, said = self.quoted(stretch), " ".join(self.words[at] for at in stretch)
        if said in self._language.said(Said.SITS_OUT):
            return SITS_OUT
        if said in self._language.said(Said.WENT_OUT) and self._rules.has_cards:
            if self._rules.calls:
                raise Ambiguous(_("%(typed)s could be a knock or gin. Say which.", typed=typed))
            return WENT_OUT
        goes_out = any(said.startswith(f"{it} ") for it in self._language.said(Said.WENT_OUT))
        if goes_out and self._rules.has_cards and not self._rules.calls:
            raise Ambiguous(IN_DOUBT.fill(typed=typed))
        for kind, each in _CALLS.items():
            for phrase in self._language.said(kind):
                if f"{said} ".startswith(f"{phrase} "):
                    call, stretch = each, self.trimmed(stretch[len(phrase.split()) :])
        if call and not self._rules.calls:
            raise Illegal(_("Nobody knocks or goes gin in this game."))
        if call is Call.KNOCK and not stretch:
            # Translators: The quoted words must be in your table of card words.
            raise Unreadable(_("%(typed)s needs the points, as in “knocked with 4”.", typed=typed))
        score = self._points(stretch, call) if stretch else stated(0, self._rules, call)
        if call in (Call.GIN, Call.RUMINO) and score.call is Call.KNOCK:
            raise Ambiguous(_("%(typed)s gives points to a hand that has none.", typed=typed))
        check_score(replace(score, kept=True), self._rules, self._decks)
        return score

    def _points(self, stretch: range, call: Call | None) -> Score:
        total, end = total_at(self.words, stretch.start, self._language) or (0, stretch.start)
        typed, start = self.quoted(stretch), stretch.start
        # "Rosa-10" is ten, or gin.
        if end == stretch.stop and not (total < 0 and self._is_glued(start)):
            is_gin = self._rules.calls and total == -self._rules.gin_bonus < 0
            return stated(total, self._rules, Call.GIN if is_gin else call)
        if not self._rules.has_cards:
            raise Unreadable(
                _("%(typed)s is not plainly a total, such as 25 or minus 10.", typed=typed)
            )
        for at in stretch[1:]:
            if self.says(at, Said.SOMEONE):
                raise Ambiguous(
                    _("%(typed)s may speak of two players. Say each name.", typed=typed)
                )
        # "one ten" is a card, or 110.
        is_one_ten = total == 1 and len(stretch) == 2 and self.can_be(end, Kind.NUMBER)
        # The "has" of "has a 7" shows that the a is no ace.
        if start and self.typed(stretch).startswith("a ") and self.words[start - 1].isalpha():
            start -= self.can_be(start - 1, Kind.FILLER, Kind.BREAK)
        if 0 <= total <= _HIGHEST_PIPS and not is_one_ten:
            said = self.typed(range(start, stretch.stop))
            if cards := read_count(said, self._rules, self._decks, written=()).cards:
                return counted(cards, self._rules, call)
        raise Ambiguous(TOTAL_OR_CARDS.fill(typed=typed))

    def reads(self, stretch: range) -> Score | None:
        """Only a usual score is evidence of how the sentence divides."""
        try:
            score = self.score(stretch) if self.trimmed(stretch) else None
        except Refused:
            return None
        return None if score and why_unlikely(score, self._rules) else score

    def _is_padding(self, at: int) -> bool:
        """An s is padding in "Mia's out", and a dash in "Mia - 20", but not in "7s" or "-20"."""
        word, before = self.words[at], self.words[at - 1]
        if word == "-":
            is_hyphen = self._is_glued(at) and self._rules.has_cards and not self._rules.calls
            return is_hyphen or not self._is_glued(at + 1)
        if word == "s":
            return before == "'" and not self.can_be(at - 2, Kind.NUMBER)
        # "both kings" and "all 5s" say how many.
        is_amount = self.says(at, Said.EVERY) and self._is_plural(at + 1)
        return word in self._padding and not is_amount

    def _is_plural(self, at: int) -> bool:
        if self.says(at, Said.THE) or (
            self.can_be(at, Kind.UNCHANGING) and not self.can_be(at, Kind.NUMBER)
        ):
            return True
        word = re.match(r"[\w'’]*", self.typed(range(at, len(self.words))))
        return bool(word and self._known.look_up(word[0].replace("’", "'")).can_be(Kind.PLURAL))

    def _is_glued(self, at: int) -> bool:
        """Whether no space parts it from the word before."""
        return 0 < at < len(self.words) and self.spoken[at - 1].end == self.spoken[at].start

    def _is_unknown_word(self, at: int) -> bool:
        return at < len(self.words) and self.words[at].isalpha() and self._is_unknown(at)

    def _is_unknown(self, at: int) -> bool:
        word = self.words[at]
        is_glued = self._is_glued(at) and self.words[at - 1].isdecimal()
        is_own = word in self._own_words or word in self._language.numbers
        return not (is_own or is_glued or self._known.look_up(word).meanings)


def _joined(words: list[Spoken], phrases: set[str], numbers: dict[str, int]) -> list[Spoken]:
    """Words such as "cada uno" and "trent'uno" become one, so that the uno is not a 1."""
    joined: list[Spoken] = []
    for word in words:
        joined.append(word)
        for size in (3, 2):
            phrase = " ".join(each.plain for each in joined[-size:])
            is_one = phrase in phrases or (phrase := phrase.replace(" ' ", "")) in numbers
            if len(joined) >= size and is_one:
                joined[-size:] = [Spoken(phrase, joined[-size].start, word.end)]
    return joined
