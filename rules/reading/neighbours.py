"""The few doubts that the words around a word settle, or raise. All others are asked about."""

from dataclasses import dataclass

from rules.cards.card import Card
from rules.reading.language import Kind, Language, plain
from rules.reading.words import Meaning, Word
from rules.variants.ruleset import Ruleset

_BREAKS = (Kind.BREAK, Kind.STOP, Kind.FILLER)
_USUAL_ALIKE = 4


@dataclass
class Text:
    words: list[Word]
    rules: Ruleset
    language: Language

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
        if is_spoken and plain(word.typed) in self.language.chatter.split() and self._only_suit(at):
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
        if word.can_be(Kind.ARTICLE):
            return self._article_or_ace(at, is_spoken)
        if word.can_be(Kind.NUMBER):
            return self._number_or_rank(at)
        return word.without(Kind.CARD) if word.can_be(Kind.PLURAL) and self._is_plural(at) else word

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
        if (after.can_be(Kind.FILLER, Kind.COLOUR) and not is_rank) or (is_all and _breaks(after)):
            return word.without(Kind.CARD)
        # "one 7" and "2 king" may say how many, though the card is not in the plural.
        number, has_words = _number(word), word.is_spelled or after.is_spelled
        is_pair = self._ends_phrase(at + 1) or (after.is_spelled and not after.can_be(Kind.NUMBER))
        is_no_rank = number == 1 and not self.rules.separate_one
        # "a king and another one" does not end with an ace.
        if (
            is_no_rank
            and word.is_spelled
            and not any(w.can_be(Kind.CARD, Kind.SUIT, Kind.PLURAL) for w in self.words[at + 1 :])
        ):
            return word.without(Kind.CARD)
        if not after.can_be(Kind.CARD) or before.can_be(Kind.ARTICLE, Kind.TIMES, Kind.DOUBLE):
            return word
        if is_no_rank and has_words and is_pair:
            return word.without(Kind.CARD).also(Meaning(Kind.ARTICLE))
        opens_phrase = is_no_rank or _breaks(before) or before.can_be(Kind.PLURAL)
        may_count = is_pair or word.is_spelled if number == 1 else is_pair and has_words
        if may_count and opens_phrase and number <= _USUAL_ALIKE:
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
            return _number(before) <= _USUAL_ALIKE and not earlier.can_be(Kind.CARD)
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
        return (_breaks(after) and after.typed != "-") or is_article or is_count or is_one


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
