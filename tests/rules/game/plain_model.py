"""A score sheet kept the way a careful person would on paper, sharing no code with the rules.

The sheet is a list of ("round", {seat: points, "rumino" or "sits out"}) and (what, seat, total).
Beside it stands who sits where, who deals, and who holds cards in the open round.
"""

from dataclasses import dataclass, field, replace


@dataclass
class Reading:
    totals: list
    # seat -> the last round of a player who is out, for whatever reason.
    eliminated: dict = field(default_factory=dict)
    left: dict = field(default_factory=dict)
    away: set = field(default_factory=set)
    last_played: dict = field(default_factory=dict)
    bought: set = field(default_factory=set)
    rounds: int = 0
    over: str = ""
    rumino: int | None = None

    @property
    def alive(self):
        return [s for s in range(len(self.totals)) if s not in self.eliminated | self.left]

    @property
    def playing(self):
        return [seat for seat in self.alive if seat not in self.away]

    @property
    def places(self):
        def rank(seat):
            if seat == self.rumino:
                return (0,)
            if seat in self.playing or (seat in self.alive and self.over == "one left"):
                return (1, self.totals[seat])
            return (2, -self.last_played.get(seat, 0), self.totals[seat])

        ranks = sorted(map(rank, range(len(self.totals))))
        return [ranks.index(rank(seat)) + 1 for seat in range(len(self.totals))]


@dataclass
class Paper:
    starters: int
    limit: int
    eliminates: bool
    ends_at_limit: bool
    last_round: int | None
    sitting_out_is_free: bool = False
    sheet: list = field(default_factory=list)
    order: list = field(default_factory=list)
    dealers: list = field(default_factory=list)
    # From the first thing that happens in a round: its dealer, and who holds cards.
    dealer_now: int | None = None
    holding: set | None = None
    # The dealer who was shown when the table said that someone plays this round.
    named: int | None = None
    # Each is (what, seat), and a joiner's seat is the one that they will sit after.
    queue: list = field(default_factory=list)
    sitting: set = field(default_factory=set)
    # The seat that the turn was last passed to.
    turn: int | None = None

    @property
    def playing(self):
        return [s for s in self.read().playing if self.holding is None or s in self.holding]

    @property
    def with_cards(self):
        return [seat for seat in self.playing if seat not in self.sitting]

    def after(self, seat):
        return next(
            s for s in (self.order * 2)[self.order.index(seat) + 1 :] if s in self.with_cards
        )

    @property
    def head(self):
        if self.turn in self.with_cards:
            return self.turn
        return self.after(self.dealer if self.turn is None else self.turn)

    def missed_a_round(self, seat):
        for what, *details in reversed(self.sheet):
            if what == "round":
                return (
                    seat not in details[0]
                    or self.read().last_played.get(seat, 0) < self.read().rounds
                )
            if (
                what not in ("left", "over", "adjusted")
                and details[0] == seat
                and self._came_in(what, details)
            ):
                return False
        return False

    def _came_in(self, what, details):
        """Whether that line still counts."""
        at = max(at for at, line in enumerate(self.sheet) if line == (what, *details))
        before, after = (replace(self, sheet=self.sheet[:end]).read() for end in (at, at + 1))
        return details[0] in after.playing and details[0] not in before.playing

    @property
    def dealer(self):
        if self.dealer_now is not None:
            return self.dealer_now
        passed = self.order.index(self.dealers[-1]) + 1 if self.dealers else None
        start = passed or self.order.index(self.starters - 1)
        start = start if self.named is None else self.order.index(self.named)
        return next(s for s in (self.order * 2)[start:] if s in self.playing)

    def deal(self):
        if self.holding is None and not self.read().over:
            self.dealer_now, self.holding = self.dealer, set(self.playing)

    def save(self, scores):
        self.dealers.append(self.dealer)
        self.sheet.append(("round", scores))
        self.dealer_now = self.holding = self.named = self.turn = None
        self.sitting = set()
        self.let_everyone_in()

    @property
    def waiting(self):
        reading = self.read()
        back = [("came back", seat) for seat in reading.alive if seat not in self.playing]
        still = {"joined": self.order, "bought back": reading.eliminated, "returned": reading.left}
        return back + [(what, seat) for what, seat in self.queue if seat in still[what]]

    def let_everyone_in(self):
        if not self.read().over:
            self.let_in(self.waiting)

    def let_in(self, people, from_the_queue=True):
        reading = self.read()
        totals = [self._before_penalties(reading, seat) for seat in reading.playing]
        newest_after = {}
        for what, seat in people:
            if from_the_queue and (what, seat) in self.queue:
                self.queue.remove((what, seat))
            if what == "joined":
                place = self.order.index(newest_after.get(seat, seat)) + 1
                newest_after[seat] = seat = len(self.order)
                self.order.insert(place, seat)
            if self.holding is not None:
                self.holding.add(seat)
            if what == "returned" and not self.missed_a_round(seat):
                self.sheet.append((what, seat, float("-inf")))
            elif what != "came back" or seat in reading.away:
                own = reading.totals[seat] if what == "came back" else 0
                self.sheet.append((what, seat, max(totals, default=own)))

    def open_points(self, seat):
        rounds = [at for at, line in enumerate(self.sheet) if line[0] == "round"]
        lines = self.sheet[max(rounds, default=0) :]
        return sum(line[2] for line in lines if line[:2] == ("adjusted", seat))

    def _before_penalties(self, reading, seat):
        is_over = (self.eliminates or self.ends_at_limit) and reading.totals[seat] >= self.limit
        return reading.totals[seat] - (self.open_points(seat) if is_over else 0)

    def read(self):
        reading = Reading([0] * self.starters)
        for what, *details in self.sheet:
            if what == "joined":
                reading.totals.append(details[1])
                if reading.over:
                    reading.left[details[0]] = 0
            if not reading.over:
                (self._round if what == "round" else self._move)(reading, what, *details)
            if not reading.over and len(reading.alive) < 2:
                reading.over = "one left"
        return reading

    def _round(self, reading, _, scores):
        reading.rounds += 1
        for seat in reading.alive:
            if scores.get(seat) == "rumino":
                reading.rumino, reading.over = seat, "rumino"
                return
        held = [scores[s] for s in reading.alive if isinstance(scores.get(s), int)]
        for seat in () if "rumino" in scores.values() else reading.alive:
            if seat not in scores:
                reading.away.add(seat)
                continue
            reading.away.discard(seat)
            highest = 0 if self.sitting_out_is_free else max([0, *held])
            reading.totals[seat] += highest if scores[seat] == "sits out" else scores[seat]
            reading.last_played[seat] = reading.rounds
            if self.eliminates and reading.totals[seat] >= self.limit:
                reading.eliminated[seat] = reading.rounds
        if reading.rounds == self.last_round:
            reading.over = "rounds"
        elif self.ends_at_limit and max(reading.totals[s] for s in reading.alive) >= self.limit:
            reading.over = "limit"

    def _move(self, reading, what, seat, total):
        if what == "joined":
            reading.last_played[seat] = reading.rounds
        elif what == "left" and seat in reading.alive:
            reading.left[seat] = reading.rounds
        elif what == "bought back" and seat in reading.eliminated and seat not in reading.bought:
            del reading.eliminated[seat]
            reading.away.discard(seat)
            reading.bought.add(seat)
            reading.totals[seat] = total
        elif what == "adjusted" and seat in reading.alive:
            reading.totals[seat] += total
        elif what == "over" and seat in reading.alive and reading.totals[seat] >= self.limit:
            reading.eliminated[seat] = reading.last_played.get(seat, 0)
        elif what == "returned" and seat in reading.left:
            del reading.left[seat]
            reading.away.discard(seat)
            reading.totals[seat] = max(reading.totals[seat], total)
        elif (
            what in ("came back", "bought back") and seat in reading.away and seat in reading.alive
        ):
            reading.away.discard(seat)
            reading.totals[seat] = max(reading.totals[seat], total)
