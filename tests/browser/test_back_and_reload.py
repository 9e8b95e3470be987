"""With scripts on no POST stays in the history, so Back and reload store nothing."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from app import create_app
from tests.browser.every_form import FORMS, first_round
from tests.browser.phones import tap
from tests.support.rows import everything_stored
from tests.support.serving import ROOT

# `action` in shared/_parts.html draws a form for whoever calls it.
A_FORM = re.compile(r'<form(?! class="action")[^>]*method="post"|call (?:parts\.)?action\(')


@pytest.fixture(scope="module")
def routes(tmp_path_factory):
    app = create_app(tmp_path_factory.mktemp("routes"))
    app.extensions["database"].close()
    return app.url_map


@pytest.fixture
def phone(phone):
    # Buttons are deaf at first, which other tests hold.
    phone.context.new_cdp_session(phone).send("Animation.setPlaybackRate", {"playbackRate": 99})
    return phone


@pytest.fixture
def posts(phone):
    sent = []

    def note(request):
        if request.method == "POST":
            sent.append(request)

    phone.on("request", note)
    yield sent
    phone.remove_listener("request", note)


def is_post(answer):
    return answer.request.method == "POST"


def field(phone, name):
    return phone.locator(name) if name.startswith("#") else phone.get_by_label(name, exact=True)


def take(phone, steps):
    for step in steps:
        if callable(step):
            step(phone)
        elif isinstance(step, dict):
            for name, text in step.items():
                field(phone, name).fill(text)
        else:
            tap(phone, step)


def test_every_form_and_every_post_route_is_listed(routes):
    folder = ROOT / "templates"
    drawn = {
        (template.relative_to(folder).as_posix(), place)
        for template in folder.rglob("*.html")
        for place, _ in enumerate(A_FORM.finditer(template.read_text(encoding="utf-8")))
    }
    assert {(form.template, form.place) for form in FORMS} == drawn
    posted_to = {rule.endpoint for rule in routes.iter_rules() if "POST" in rule.methods}
    assert {form.endpoint for form in FORMS} == posted_to


@pytest.mark.parametrize("form", FORMS, ids=lambda form: form.endpoint)
def test_back_and_reload_send_no_form_again(phone, posts, store, routes, form):
    game = first_round(store)
    path = form.path.format(game=game.play_link, **form.given(game) or {})
    phone.goto(game.household_link)
    phone.goto(path)

    if form.answered:
        before = everything_stored(store)
        take(phone, form.answered)
        expect(phone.get_by_role("alert").first).to_be_visible()
        for typed in (step for step in form.answered if isinstance(step, dict)):
            assert {name: field(phone, name).input_value() for name in typed} == typed
        assert phone.reload().status == 200
        assert everything_stored(store) == before

    *preparing, last = form.accepted
    take(phone, preparing)
    earlier = len(posts)
    with phone.expect_navigation() if form.leads_on else phone.expect_response(is_post):
        take(phone, [last])
    expect(phone.locator(".unsent, .error, .note.bad:not(.inline, [hidden])")).to_have_count(0)
    reached = {
        routes.bind("").match(urlsplit(post.url).path, "POST")[0] for post in posts[earlier:]
    }
    assert form.endpoint in reached

    stored = everything_stored(store)
    phone.go_back()
    # The form's page has left the history, unless it is one that players come back to.
    assert urlsplit(phone.url).path == (path if form.endpoint == "summary.again" else "/")
    assert everything_stored(store) == stored
    assert [post.url for post in posts if post.is_navigation_request()] == []


def test_a_name_that_a_refused_start_seated_is_not_left_in_its_box(phone):
    phone.goto("/")
    take(phone, [{"Name": "Mia"}, "Start game"])
    expect(phone.locator("#seated li")).to_contain_text(["Mia"])
    expect(field(phone, "Name")).to_have_value("")
    take(phone, [{"Name": "Ed"}, "Add player"])
    expect(phone.locator("#seated li")).to_contain_text(["Mia", "Ed"])


def test_a_form_that_is_too_large_stays_as_it_was_typed(phone, store):
    phone.goto(first_round(store).play_link + "/penalty")
    take(phone, [{"Points": "10", "Reason": "x" * 70_000}, "Save"])
    expect(phone.locator("#trouble")).to_contain_text("That was not saved. A form holds at most")
    expect(field(phone, "Points")).to_have_value("10")
