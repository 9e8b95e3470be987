"""Answers that suit both a whole page and htmx."""

from flask import Response, make_response, redirect, render_template, request

from views.shared.current import wants_fragment


def page(template: str, **values: object) -> Response:
    """A page that answers a POST is showing why it was refused."""
    # Without JavaScript a tap on a card is a POST too, and nothing is wrong with it.
    refused = request.method == "POST" and not wants_fragment() and "tap" not in request.form
    return make_response(render_template(template, **values), 422 if refused else 200)


def nothing_new() -> Response:
    """For a poll. After a 204, waitress would close the connection."""
    return Response("", headers={"HX-Reswap": "none"}, mimetype="text/plain")


def go_to(address: str) -> Response:
    # A script would follow a redirect unseen, and use up the notices of the page that it leads to.
    if wants_fragment() or "Sent-By-Script" in request.headers:
        return Response(headers={"HX-Redirect": address})
    return make_response(redirect(address, 303))
