"""A whole round in one sentence: "Grandma went out, Joe 15, Mia two kings and a five"."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from rules.errors import Ambiguous, Refused, Unreadable
from rules.game.scores import Score, agree
from rules.game.state import Game
from rules.language import Lazy, _, listed
from rules.names import isolated
from rules.reading.hands import LONGEST_TEXT
from rules.reading.language import Kind
from rules.reading.mentions import Mention, find_mentions
from rules.reading.said_score import IN_DOUBT, TOTAL_OR_CARDS, Sentence
from rules.reading.saying import quoted
from rules.reading.verbs_first import with_names_first


@dataclass
class SaidRound:
    scores: dict[int, Score] = field(default_factory=dict)
    # All that was said and not used. One with a seat leaves that player unscored.
    faults: list[Refused] = field(default_factory=list)


def read_round(text: str, game: Game, seats: list[int]) -> SaidRound:
    """`seats` are those that the round scores, in the order of the table."""
    if len(text) > LONGEST_TEXT:
        return SaidRound(faults=[Unreadable(_("That is too long for one round."))])
    sentence, mentions = _with_names(text, game)
    if (turned := with_names_first(sentence, mentions)) != text:
        sentence, mentions = _with_names(turned, game)
    reader = _Reader(sentence, game, seats)
    if mentions:
        reader.read_by_name(mentions)
        reader.doubt_cards(mentions)
    elif sentence.trimmed(range(len(sentence.words))):
        reader.read_round_the_table()
    return reader.result()


def _with_names(text: str, game: Game) -> tuple[Sentence, list[Mention]]:
    sentence = Sentence(text, game.rules, game.decks)
    mentions: list[Mention] = []
    for mention in find_mentions(text, sentence.spoken, game.names, sentence.may_name):
        last = mentions[-1] if mentions else Mention(-1, 0, ())
        start = sentence.name_begins(mention.start, last)
        mentions.append(mention._replace(start=max(start, last.end)))
    return sentence, mentions


class _Reader:
    def __init__(self, sentence: Sentence, game: Game, seats: list[int]) -> None:
        self.sentence, self.names, self.seats = sentence, game.names, seats
        self.heard: dict[int, list[Score]] = defaultdict(list)
        self.faults: list[Refused] = []
        self.last_score = range(0)

    def result(self) -> SaidRound:
        for seat, (first, *others) in self.heard.items():
            if not all(agree(first, other) for other in others):
                name, said = self._name(seat), listed(map(str, (first, *others)))
                doubt = _("%(name)s has two scores: %(scores)s.", name=name, scores=said)
                self.faults.append(Ambiguous(doubt, seat))
        doubted = {fault.seat for fault in self.faults}
        scores = {seat: heard[0] for seat, heard in self.heard.items() if seat not in doubted}
        return SaidRound(scores, self.faults)

    def read_round_the_table(self) -> None:
        totals = self.sentence.totals()
        if len(totals) == len(self.seats):
            for seat, total in zip(self.seats, totals, strict=True):
                self._score([Mention(total.start, total.start, (seat,))], total)
        else:
            fault = _(
                "%(typed)s names no player. Say each name with its score,"
                " or one number for everyone, in the order of the table.",
                typed=quoted(self.sentence.text),
            )
            self.faults.append(Unreadable(fault))

    def read_by_name(self, mentions: list[Mention]) -> None:
        sentence, groups = self.sentence, [*self._groups(mentions)]
        ends = [group[0].start for group in groups[1:]] + [len(sentence.words)]
        before = range(groups[0][0].start)
        afters = [range(group[-1].end, end) for group, end in zip(groups, ends, strict=True)]
        if sentence.trimmed(before) and sentence.without_for(before) == before:
            opens, closes = sentence.reads(before), sentence.trimmed(afters[-1])
            # "15 Mia, 30 Joe" puts every score first.
            if opens and not closes and not self._has_for(afters):
                for group, stretch in zip(groups, [before, *afters], strict=False):
                    self._score(group, sentence.without_for(stretch))
                return
            # Read the wrong way round, every score would go to a neighbour.
            if opens or not closes:
                said = sentence.quoted(sentence.trimmed(before))
                doubt = _(
                    "%(typed)s comes before any name. Say each name, then its score.", typed=said
                )
                self.faults.append(Ambiguous(doubt))
                return
        rest, first = sentence.part_with_for(before, whole=True)
        self._leave(rest)
        for number, (group, after) in enumerate(zip(groups, afters, strict=True), 1):
            is_last = number == len(groups)
            own, coming = (after, None) if is_last else sentence.part_with_for(after, bool(first))
            own, strangers = sentence.part_strangers(own)
            # In "Mia K, a Joe 5" the a may be her ace.
            gap = group[0].start - 1
            if (
                number > 1
                and sentence.trimmed(own)
                and sentence.is_for(gap)
                and sentence.can_be(gap, Kind.CARD)
            ):
                self._doubt(groups[number - 2], afters[number - 2])
            if first:
                self._score(group, first)
            if not first or sentence.trimmed(own):
                self._score(group, own)
            self._leave(strangers)
            first = coming

    def _has_for(self, afters: list[range]) -> bool:
        """Whether "5 for Bo, Cy 10, 15 for Di" mixes the two orders."""
        parts = (self.sentence.part_with_for(after, whole=True) for after in afters)
        return any(coming and self.sentence.trimmed(own) for own, coming in parts)

    def _groups(self, mentions: list[Mention]) -> Iterator[list[Mention]]:
        """ "Ann, Bo and Cy" share what follows."""
        words, group = self.sentence.words, [mentions[-1]]
        groups = [group]
        for mention in reversed(mentions[:-1]):
            between = words[mention.end : group[0].start]
            is_and = (
                bool(between) and set(between) <= {",", *self.sentence.ands} and between != [","]
            )
            if is_and or (between == [","] and len(group) > 1):
                group.insert(0, mention)
            else:
                groups.append(group := [mention])
        return reversed(groups)

    def _score(self, group: list[Mention], stretch: range) -> None:
        if self.sentence.may_count_again(self.last_score, stretch):
            self._doubt(group, stretch, TOTAL_OR_CARDS)
        elif self.sentence.may_be_one_each(stretch, len(group)):
            self._doubt(group, stretch)
        self.last_score = stretch
        for mention in group:
            try:
                self._hear(self._seat(mention), stretch)
            except Refused as refusal:
                self.faults.append(refusal)

    def _doubt(self, group: list[Mention], stretch: range, why: Lazy = IN_DOUBT) -> None:
        doubt = why.fill(typed=self.sentence.quoted(self.sentence.trimmed(stretch)))
        seats = (seat for mention in group for seat in mention.seats if seat in self.seats)
        self.faults += (Ambiguous(doubt, seat) for seat in seats)

    def _seat(self, mention: Mention) -> int:
        seats = [seat for seat in mention.seats if seat in self.seats] or mention.seats
        names = listed(map(self._name, seats), "or")
        if len(seats) > 1:
            said = self.sentence.quoted(range(mention.start, mention.end))
            raise Ambiguous(_("%(typed)s could be %(names)s.", typed=said, names=names))
        if seats[0] not in self.seats:
            raise Unreadable(_("%(name)s is not playing this round.", name=names))
        return seats[0]

    def _hear(self, seat: int, stretch: range) -> None:
        if not self.sentence.trimmed(stretch):
            raise Unreadable(_("No score was said for %(name)s.", name=self._name(seat)), seat)
        try:
            score = self.sentence.score(stretch)
        except Refused as refusal:
            refusal.seat = seat
            raise
        self.heard[seat].append(score)

    def doubt_cards(self, mentions: list[Mention]) -> None:
        """In "Mary king, Jack" the jack may be one of her cards, so neither is scored."""
        ends = [mention.start for mention in mentions[2:]] + [len(self.sentence.words)]
        for earlier, mention, end in zip(mentions, mentions[1:], ends, strict=False):
            before, name = range(earlier.end, mention.start), range(mention.start, mention.end)
            if self.sentence.may_be_card(before, name, range(mention.end, end)):
                doubt = _(
                    "%(typed)s could be a player or a card.", typed=self.sentence.quoted(name)
                )
                seats = (seat for seat in earlier.seats + mention.seats if seat in self.seats)
                self.faults += (Ambiguous(doubt, seat) for seat in seats)

    def _leave(self, stretch: range) -> None:
        if stretch := self.sentence.trimmed(stretch):
            fault = _(
                "%(typed)s names no player at this table.", typed=self.sentence.quoted(stretch)
            )
            self.faults.append(Unreadable(fault))

    def _name(self, seat: int) -> str:
        return isolated(self.names[seat])
