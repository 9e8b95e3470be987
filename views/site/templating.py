"""What every template can use."""

import secrets

from flask import Flask, g, url_for
from jinja2 import StrictUndefined
from markupsafe import Markup

from rules.cards.card import SOLASIGH, Card, Court, Rank
from rules.cards.faces import Faces
from rules.game.arrivals import highest_in_play
from rules.game.events.turns import buys_made
from rules.game.standings import Fate
from rules.language import figure, listed, money, number
from rules.referee import melds
from rules.referee.phrases import contract_headline, contract_in_words
from rules.variants.own_rules import filed_under, title_of
from rules.variants.ruleset import Call
from rules.wording.chosen_rules import corner, pack_in_words
from views.game.name_widths import six_fit_across, width_class
from views.refereeing.picker import way_name
from views.shared import clock
from views.shared.current import wants_fragment
from views.shared.guards import csrf
from views.shared.languages import ordinal
from views.shared.looks import looks

_HIDDEN = Markup(
    '<input type="hidden" name="csrf_token" value="{}">'
    '<input type="hidden" name="submission" value="{}">'
)


def install(app: Flask) -> None:
    jinja = app.jinja_env
    jinja.trim_blocks = jinja.lstrip_blocks = True
    jinja.undefined = StrictUndefined
    jinja.filters.update(figure=figure, number=number, money=money, listed=listed, ordinal=ordinal)
    jinja.filters.update(day=clock.day, time_of_day=clock.time_of_day)
    jinja.filters.update(bdi=Markup("<bdi>{}</bdi>").format)
    jinja.globals.update(
        asset=asset,
        contract_headline=contract_headline,
        contract_in_words=contract_in_words,
        csrf=csrf,
        filed_under=filed_under,
        title_of=title_of,
        buys_made=buys_made,
        corner=corner,
        pack_in_words=pack_in_words,
        highest_in_play=highest_in_play,
        looks=looks,
        post_fields=post_fields,
        wants_fragment=wants_fragment,
        way_name=way_name,
        meld_fault=melds.fault,
        meld_name=melds.meld_name,
        width_class=width_class,
        six_fit_across=six_fit_across,
        SOLASIGH=SOLASIGH,
        **{kind.__name__: kind for kind in (Call, Card, Court, Faces, Fate, Rank)},
    )


def asset(name: str) -> str:
    return url_for("static", filename=name)


def post_fields() -> Markup:
    """For every POST form. The submission makes a form that is sent twice count once."""
    return _HIDDEN.format(csrf(), g.setdefault("submission", secrets.token_urlsafe(12)))
