"""The few doubts that the words around a word settle, or raise. All others are asked about."""

from dataclasses import dataclass
from functools import cached_property

from rules.cards.card import Card, Rank
from rules.reading.card_words import ENGLISH_WORDS
from rules.reading.language import CardWords, Kind, Said, plain
from rules.reading.words import USUAL_ALIKE, Meaning, Word, dictionaries
from rules.variants.ruleset import Ruleset

_BREAKS = (Kind.BREAK, Kind.STOP, Kind.FILLER)
_MOST_COUNTED = 6
_ANY_ACE = Meaning(Kind.CARD, (Card(Rank.BAASHEK),))
_ACES = _ANY_ACE._replace(kind=Kind.PLURAL)


@dataclass
class Text:
    words: list[Word]
    rules: Ruleset
    language: CardWords

    def __getitem__(self, at: int) -> Word:
        return self.words[at] if 0 <= at < len(self.words) else Word()

    def settled(self) -> list[Word]:
        is_spoken = any(word.is_spelled and not _is_notation_too(word) for word in self.words)
        # "a 7, a 9" is a sentence too.
        letters = [word.typed for word in self.words if word.can_be(Kind.ARTICLE)]
        is_list = len(letters) > 1 and "a" in letters and any(w.typed == "," for w in self.words)
        return [self._settle(at, is_spoken or is_list) for at in range(len(self.words))]

    def _settle(self, at: int, is_spoken: bool) -> Word:
        word = self[at]
        is_chatter = plain(word.typed) in self.language.chatter.split() and not word.is_written
        if is_spoken and is_chatter and self._only_suit(at):
            word = word.also(Meaning(Kind.FILLER))
        # Three cards with dashes are a list.
        if word.typed == "-" and "-" in (self[at - 2].typed, self[at + 2].typed):
            return word.without(Kind.TO)
        # "2-5s" may be two fives.
        if (
            word.typed == "-"
            and self[at - 1].can_be(Kind.NUMBER)
            and self[at + 1].can_be(Kind.PLURAL)
        ):
            return word.also(Meaning(Kind.TIMES))
        if not word.can_be(Kind.CARD):
            return word
        if word.can_be(Kind.TO):
            return self._to_or_ace(at, is_spoken)
        if word.can_be(Kind.ARTICLE):
            return self._article_or_ace(at, is_spoken)
        if word.can_be(Kind.NUMBER):
            is_count = _number(word) > 1 and self[at + 1].can_be(Kind.UNCHANGING)
            return self._count_or_list(at) if is_count else self._number_or_rank(at)
        # "i re" does not say how many.
        if word.can_be(Kind.UNCHANGING) and self[at - 1].can_be(Kind.OTHERS):
            return word.without(Kind.CARD)
        if word.can_be(Kind.SUIT):
            return self._rank_or_suit(at)
        # The Spanish "as" is any ace, unless suits are being given by their letters.
        if word.meanings[0] == _ANY_ACE and _suited(word):
            has_letters = any(_suited(w) and _ANY_ACE not in w.meanings for w in self.words)
            # "2 as" may be two of them.
            plural = [_ACES] * (_number(self[at - 1]) <= USUAL_ALIKE)
            return word if has_letters else Word(word.typed, (_ANY_ACE, *plural), is_spelled=True)
        return word.without(Kind.CARD) if word.can_be(Kind.PLURAL) and self._is_plural(at) else word

    @cached_property
    def _is_english(self) -> bool:
        english = dictionaries(ENGLISH_WORDS, self.rules)[0]
        return all(english.look_up(word.typed).meanings for word in self.words if word.is_spelled)

    def _to_or_ace(self, at: int, is_spoken: bool) -> Word:
        """The a of "da 7 a 9". It is an article too, but only among English words."""
        if self._is_english:
            word = self._article_or_ace(at, is_spoken)
            return word.without(Kind.TO) if is_spoken or word.typed.isupper() else word
        word = self[at].without(Kind.ARTICLE)
        if word.typed.isupper() or _breaks(self[at + 1]):
            return word.without(Kind.TO)
        is_to = plain(self[at + 1].typed) in self.language.said(Said.THE)
        return word.without(Kind.CARD) if is_to else word.also(Meaning(Kind.FILLER))

    def _count_or_list(self, at: int) -> Word:
        """A number before a rank with no plural. "due re" is two kings, and "due sette" may be."""
        before, word, after = self[at - 1], self[at], self[at + 1]
        number, has_words = _number(word), word.is_spelled or after.is_spelled
        counting = word.also(Meaning(Kind.ARTICLE, number=number))
        is_list = number > _MOST_COUNTED or self._is_run(at - 1) or self._is_run(at)
        if before.can_be(Kind.OTHERS):
            return (word if is_list else counting).without(Kind.CARD)
        if is_list:
            return word
        beyond, is_figure = self[at + 2], after.can_be(Kind.NUMBER)
        opens = _breaks(before) or before.can_be(Kind.SUIT) or self._is_phrase(at - 2)
        closes = (_breaks(beyond) and beyond.typed != "-") or beyond.can_be(Kind.OF, Kind.SUIT)
        goes_on = beyond.can_be(Kind.NUMBER) and self[at + 3].can_be(Kind.UNCHANGING)
        is_apart = opens and (
            closes or self._is_phrase(at + 2) or (goes_on and has_words and not is_figure)
        )
        is_usual = number <= USUAL_ALIKE
        if is_apart and is_usual and has_words and not is_figure:
            return counting.without(Kind.CARD)
        return counting if is_apart or (is_usual and not self._is_english) else word

    def _is_run(self, at: int) -> bool:
        """Whether three ranks in order begin here, as in "due tre quattro"."""
        ranks = [_number(self[n]) or _ANY_ACE in self[n].meanings for n in range(at, at + 3)]
        has_article = any(w.is_spelled and w.can_be(Kind.ARTICLE) for w in (self[at - 1], self[at]))
        return all(ranks) and ranks[1:] == [ranks[0] + 1, ranks[0] + 2] and not has_article

    def _is_phrase(self, at: int) -> bool:
        """Whether two words such as "un cinque" or "due re" stand here."""
        first, second = self[at], self[at + 1]
        if first.can_be(Kind.ARTICLE):
            return first.is_spelled
        is_name = second.is_spelled and second.can_be(Kind.UNCHANGING, Kind.PLURAL)
        return first.can_be(Kind.NUMBER) and is_name and not second.can_be(Kind.NUMBER)

    def _rank_or_suit(self, at: int) -> Word:
        """A lone q is what the queen shows, unless suits are being given by their letters."""
        word, others = self[at], self.words[: max(at - 1, 0)] + self.words[at + 2 :]
        is_printed = word.typed.upper() == self.rules.faces.letter(_cards(word)[0].rank)
        has_letters = any(_suited(w) or (w.can_be(Kind.SUIT) and not w.is_spelled) for w in others)
        is_rank = is_printed and not (has_letters or self[at - 1].can_be(Kind.OF))
        return word.without(Kind.SUIT) if is_rank else word

    def _article_or_ace(self, at: int, is_spoken: bool) -> Word:
        before, word, after = self[at - 1], self[at], self[at + 1]
        ace, article = word.without(Kind.ARTICLE), word.without(Kind.CARD)
        is_capital, is_alone = word.typed.isupper(), self._ends_phrase(at + 1)
        # It goes on with a list: "K A 5", "hearts: A 2" and "7h and A 5".
        is_in_mid_sentence = before.typed.islower() and before.can_be(Kind.BREAK)
        if self._is_bare(at - 1) or before.can_be(Kind.COLON, Kind.SUIT):
            return ace if is_capital or not (is_spoken or after.is_spelled) else word
        if is_capital and is_in_mid_sentence and not after.is_spelled:
            return ace
        if not after.can_be(Kind.CARD, Kind.PAIR, Kind.DOUBLE, Kind.COLOUR):
            return word
        # "a king" and "a 7 of hearts".
        if after.is_spelled or self[at + 2].can_be(Kind.OF):
            return article
        # "a 7 and a 9", but not "A K and a 5" or "a 7 and 9".
        if is_spoken and is_alone and not (is_capital and after.typed.isalpha()):
            is_among_bare = any(map(self._is_bare, range(len(self.words))))
            return word if is_among_bare and (is_capital or not at) else article
        # "A 2 3" and "a k q", but not "a K Q".
        is_like_the_rest = is_capital or after.typed.islower()
        return ace if is_like_the_rest and not (is_spoken or is_alone) else word

    def _number_or_rank(self, at: int) -> Word:
        before, word, after = self[at - 1], self[at], self[at + 1]
        # "I have two", "two left" and "two red" say how many, and not which.
        is_all = before.can_be(Kind.FILLER) and sum(w.can_be(Kind.CARD) for w in self.words) == 1
        is_rank = before.can_be(Kind.ARTICLE) or before.typed.isdecimal()
        is_rank |= word.can_be(Kind.UNCHANGING) and before.can_be(Kind.NUMBER, Kind.OF, Kind.GROUP)
        if before.can_be(Kind.OTHERS):
            return word.without(Kind.CARD)
        # "dos más" is two more, and "dos más tres" is two cards.
        is_plus = after.can_be(Kind.BREAK) and self[at + 2].can_be(Kind.CARD, Kind.ARTICLE)
        is_amount = after.can_be(Kind.FILLER, Kind.COLOUR, Kind.GROUP) and not (is_rank or is_plus)
        if is_amount or (is_all and _breaks(after)):
            return word.without(Kind.CARD)
        # "one 7" and "2 king" may say how many, though the card is not in the plural.
        number, has_words = _number(word), word.is_spelled or after.is_spelled
        is_pair = self._ends_phrase(at + 1) or (after.is_spelled and not after.can_be(Kind.NUMBER))
        is_no_rank = number == 1 and not self.rules.separate_one
        # "a king and another one" has no ace, nor has "a king of hearts and one of spades".
        is_last = not any(w.can_be(Kind.CARD, Kind.SUIT, Kind.PLURAL) for w in self.words[at + 1 :])
        follows_a_card = any(w.can_be(Kind.CARD, Kind.PLURAL) for w in self.words[:at])
        is_another = is_last or (follows_a_card and after.can_be(Kind.OF))
        if is_no_rank and word.is_spelled and is_another:
            return word.without(Kind.CARD)
        if not after.can_be(Kind.CARD) or before.can_be(Kind.ARTICLE, Kind.TIMES, Kind.DOUBLE):
            return word
        if is_no_rank and has_words and is_pair:
            return word.without(Kind.CARD).also(Meaning(Kind.ARTICLE))
        opens_phrase = is_no_rank or _breaks(before) or before.can_be(Kind.PLURAL)
        may_count = is_pair or word.is_spelled if number == 1 else is_pair and has_words
        if may_count and opens_phrase and number <= USUAL_ALIKE:
            return word.also(Meaning(Kind.ARTICLE, number=number))
        return word

    def _is_plural(self, at: int) -> bool:
        """Whether a word such as "7s" or "sheep" can only be several cards."""
        earlier, before, word = self[at - 2], self[at - 1], self[at]
        if not before.can_be(Kind.NUMBER) or earlier.can_be(Kind.ARTICLE, Kind.TIMES, Kind.DOUBLE):
            # In "two, 7s" a number was lost, unless suits are being given by their letters.
            has_words = any(w.is_spelled and w.can_be(Kind.NUMBER, Kind.PLURAL) for w in self.words)
            return has_words and self._only_suit(at) and not word.is_spelled
        if word.is_spelled:
            return _number(before) <= USUAL_ALIKE and not earlier.can_be(Kind.CARD)
        suits_score = self.rules.hand_size is not None
        # "2 3 4s" and "3 4s 5s" may be spades.
        is_in_run = earlier.typed.isdecimal() or _suited(self[at + 1])
        return before.is_spelled or not (suits_score or is_in_run)

    def _only_suit(self, at: int) -> bool:
        """Whether no other word surely gives a suit by its letter."""
        others = self.words[:at] + self.words[at + 1 :]
        return not any(_suited(word) and not word.can_be(Kind.PLURAL) for word in others)

    def _is_bare(self, at: int) -> bool:
        """A figure or a letter that stands in a list, with no article and no number."""
        before, word, after = self[at - 1], self[at], self[at + 1]
        is_counted = word.can_be(Kind.PLURAL) and before.can_be(Kind.NUMBER)
        is_count = word.can_be(Kind.NUMBER) and after.can_be(Kind.PLURAL, Kind.TIMES, Kind.COLOUR)
        has_article = before.can_be(Kind.ARTICLE) and (before.typed != "A" or _breaks(self[at - 2]))
        is_other = word.is_spelled or word.can_be(Kind.ARTICLE) or is_counted or is_count
        return word.can_be(Kind.CARD) and not (is_other or has_article)

    def _ends_phrase(self, at: int) -> bool:
        after = self[at + 1]
        is_count = after.can_be(Kind.NUMBER) and self[at + 2].can_be(Kind.PLURAL)
        is_one = after.is_spelled and _number(after) == 1
        is_article = after.can_be(Kind.ARTICLE) and after.typed != "A"
        is_break = (_breaks(after) and after.typed != "-") or after.typed.startswith("(")
        return is_break or is_article or is_count or is_one


def _breaks(word: Word) -> bool:
    return word.can_be(*_BREAKS)


def _number(word: Word) -> int:
    return next((meaning.number for meaning in word.meanings if meaning.kind is Kind.NUMBER), 0)


def _cards(word: Word) -> list[Card]:
    return [card for meaning in word.meanings for card in meaning.cards]


def _suited(word: Word) -> bool:
    return any(card.court is not None for card in _cards(word))


def _is_notation_too(word: Word) -> bool:
    """People who type letters still spell out a suit or a joker."""
    return word.can_be(Kind.SUIT, Kind.OF) or any(card.is_wild for card in _cards(word))
