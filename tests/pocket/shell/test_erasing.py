import json

from playwright.sync_api import expect

from tests.browser.phones import tap
from tests.pocket.hosting import first_visit
from tests.pocket.playing import enter, play, start_game, wait_until_remembered

NAMES = ["Grandma", "Uncle Joe", "Christopher"]
NEIGHBOURS = {"theirs": "1", "scores:/other/app/g/key/rounds/1": "null"}
EVERYTHING_STORED = """async () => {
    const { readPieces, recall } = await import("./storage.js");
    const pieces = await new Blob((await readPieces()).map((piece) => piece[2])).text();
    return { localStorage, sessionStorage, pieces, last: await recall("last") };
}"""


def places_with_names(page):
    stored = page.evaluate(f"({EVERYTHING_STORED})().then(JSON.stringify)")
    texts = {place: json.dumps(held).lower() for place, held in json.loads(stored).items()}
    return {place for place, text in texts.items() if any(name.lower() in text for name in NAMES)}


def erase(app, word):
    app.get_by_label("to confirm").fill(word)
    tap(app, "Erase for good")


def test_erasing_the_household_leaves_no_name_on_the_phone(host, browser):
    page = browser.open(host.url)
    start_game(app := first_visit(page), NAMES)
    play(app, (0, 20, 35))
    enter(app, (15, None, None))
    page.evaluate("(keys) => Object.assign(localStorage, keys)", NEIGHBOURS)
    page.evaluate("localStorage.said = JSON.stringify(['Grandma deals'])")
    page.frame("app").goto(f"{host.url}app/household/erase")
    wait_until_remembered(page, "/erase$")
    erase(app, "no")
    expect(app.get_by_text("Nothing is erased")).to_be_visible()
    assert places_with_names(page) == {"localStorage", "sessionStorage", "pieces", "last"}

    erase(app, "erase")
    expect(app.get_by_text("games and players are erased")).to_be_visible()
    assert places_with_names(page) == set()
    assert NEIGHBOURS.items() <= page.evaluate("({ ...localStorage })").items()
