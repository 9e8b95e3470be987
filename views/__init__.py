"""Everything about HTTP. A folder holds a group of screens, and templates/ has the same ones."""

from pathlib import Path

from flask import Flask

from models.database.opening import Database
from models.games.store import Store
from views.game import (
    adjustments,
    coming_in,
    game_rules,
    invite,
    menu,
    seats,
    sheet,
    table,
    television,
)
from views.home import home, next_game
from views.household import household, importing, sheets, versions
from views.own_rules import own_rules
from views.records import downloads, history, league, paper_game, players
from views.refereeing import check, go_down, meld, za_ne
from views.rule_book import printouts, rule_book
from views.scoring import correction, reading, score
from views.shared import addresses, guards
from views.shared.host import Host
from views.site import assets, errors, language, system, templating
from views.summary import summary

BLUEPRINTS = (
    home.screen, next_game.screen, own_rules.screen,
    table.screen, menu.screen, seats.screen, game_rules.screen, sheet.screen, invite.screen,
    coming_in.screen, adjustments.screen,
    score.screen, reading.screen, correction.screen,
    za_ne.screen, go_down.screen, meld.screen, check.screen, check.in_game,
    summary.screen, downloads.screen,
    household.screen, household.link_screen, importing.screen, downloads.household_screen,
    history.screen, players.screen, league.screen, paper_game.screen, paper_game.in_game,
    invite.household_screen, television.screen,
    rule_book.screen, rule_book.in_game, printouts.screen, printouts.in_game,
    versions.screen, sheets.screen,
    language.screen, system.screen,
)  # fmt: skip
_FOR_OTHER_PHONES = (invite.screen, invite.household_screen, television.screen)


def build_app(database: Database, secret_key: str, host: Host) -> Flask:
    """The app alone. Whoever hosts it adds what their kind of machine needs."""
    app = Flask("baashek", root_path=str(Path(__file__).parents[1]), static_folder=None)
    app.secret_key = secret_key
    app.extensions.update(database=database, store=Store(database), host=host)
    # The CSRF guard adds to the templates, and refuses in the phone's language.
    for part in (templating, language, guards, assets, errors, addresses):
        part.install(app)
    app.jinja_env.globals.update(other_phones=host.other_phones, backups=host.backups)
    for blueprint in BLUEPRINTS:
        if host.other_phones or blueprint not in _FOR_OTHER_PHONES:
            app.register_blueprint(blueprint)
    return app
