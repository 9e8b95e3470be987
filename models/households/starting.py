"""Starting a game, once however many times the button is tapped."""

from contextlib import suppress
from dataclasses import replace

from sqlalchemy import select, update
from sqlmodel import col

from models.database.opening import Database
from models.games.chain import Level, announce_change, games_from, lock_household, newest
from models.games.recent import of_its_kind_until
from models.games.store import Store, create_game, fingerprint, game_row, now
from models.games.unreadable import UnreadableGame
from models.households.households import create_household, spelt_as_known
from models.households.kept_rules import kept_rules
from models.tables import GameRow, Household, new_key
from rules.errors import Illegal, Outdated
from rules.game.events import Started
from rules.game.events.course import rematch
from rules.language import _
from rules.variants.own_rules import renamed, title_of
from rules.variants.ruleset import Ruleset

_RETRY_SECONDS = 60
# For so many games, what a table changed outlasts the own rules as they were kept.
_CARRIED_ON = 20


def start_game(
    database: Database, household: Household | None, started: Started, submission: str, zone: str
) -> tuple[Household, GameRow]:
    """A stranger is given a household of their own with their first game."""
    uid = fingerprint(submission, started)
    # A stranger's second tap carries no cookie yet, so only its being recent ties it to the first.
    just_made = col(Household.home).is_(None) & (col(Household.created_at) > now() - _RETRY_SECONDS)
    owners = [household.id] if household else select(col(Household.id)).where(just_made)
    whose = col(GameRow.household_id).in_(owners)
    with database.writing() as connection:
        database.backend.lock_number(connection, int(uid[:15], 16))
        same = select(GameRow).where(col(GameRow.uid) == uid, whose).order_by(col(GameRow.id))
        if row := game_row(connection.execute(same).first()):
            owner = select(Household).where(col(Household.id) == row.household_id)
            return Household(**connection.execute(owner).one()._asdict()), row
        household = household or create_household(connection)
        started = replace(started, names=spelt_as_known(connection, household.id, started.names))
        return household, create_game(connection, household.id, started, uid, now(), zone).row


def same_again(store: Store, game_id: int) -> Started:
    """This game's players and rules. Own rules that were edited since are taken as they are now."""
    log = store.log(game_id)
    again = rematch(log.game)
    if not again.rules.is_own or (row := store.by_id(game_id)) is None:
        return again
    kept = kept_rules(store.database, row.household_id).values()
    edited = next((rules for rules in kept if rules.game == row.kind), None)
    if edited is None or not _is_edited(store, row, edited):
        # Rules that were renamed and then removed must not split the league.
        edited = renamed(again.rules, title_of(row.kind))
    return replace(again, rules=_for_stakes_of(again.rules, edited))


def _is_edited(store: Store, row: GameRow, kept: Ruleset) -> bool:
    """Not if the game began with them, or carries on the changes of an earlier one that did."""
    began = None
    with suppress(UnreadableGame):
        for log in map(store.log, of_its_kind_until(store.database, row, _CARRIED_ON)):
            if began not in (None, _for_stakes_of(kept, log.game.rules)):
                break
            *__, start = log.newest_first()
            if (began := _for_stakes_of(kept, start.game.rules)) == kept:
                return False
    return True


def _for_stakes_of(played: Ruleset, rules: Ruleset) -> Ruleset:
    """The stakes are agreed at the table, whatever was kept."""
    return replace(rules, ante=played.ante, buy_back_price=played.buy_back_price)


def play_again(
    store: Store, game_id: int, level: Level = Level.PLAY, chosen: Started | None = None
) -> GameRow:
    """Every phone that asks, from any game of a chain, is given the same next game."""
    started = chosen or same_again(store, game_id)
    with store.database.writing() as connection:
        lock_household(connection, game_id)
        chain = games_from(connection, game_id, level)
        latest = newest(chain)
        if latest is None:
            raise Outdated(_("That game has been deleted."))
        if not level.leads_on(chain[-1]):
            raise Outdated(
                _("The next game has new links. Ask someone at the table to tap Invite.")
            )
        game = store.writer(connection, latest.id).log.game
        names = spelt_as_known(connection, latest.household_id, started.names)
        started = replace(started, names=names)
        if not game.is_over:
            if latest.id == game_id:
                raise Illegal(_("This game is still being played. Finish it or stop it first."))
            if chosen and (chosen.rules, names) != (game.rules, game.names):
                raise Outdated(_("The next game has started already. Join it, or stop it first."))
            return latest
        again = create_game(
            connection, latest.household_id, started, new_key(), now(), latest.time_zone
        ).row
        # After any deleted games too, so that one which is restored is still in the chain.
        last = update(GameRow).where(col(GameRow.id) == chain[-1].id)
        connection.execute(last.values(next_game_id=again.id))
        announce_change(connection, chain[-1].id)
        return again
