"""Every form that posts, and how a player sends it. A new form or POST route must be listed."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from models.households.kept_rules import keep_rules
from rules.game.arrivals import Timing
from rules.game.events import Adjusted, Joined, Left, PlayChanged, Stopped, Undone, WentDown
from rules.game.sheet import Adjustment
from rules.referee.melds import Procession
from rules.variants.contracts import Contract
from rules.variants.games import KNOCKOUT
from rules.variants.score_only import score_only
from tests.browser.phones import control, tap
from tests.support.notation import cards
from tests.support.own_rules import SUNDAY
from tests.support.record_book import (
    FIRST_EXPORT,
    exported,
    import_file,
    new_household,
    player,
    put_paper,
)
from tests.support.stored import WHOLE_GAME, stored_game


@dataclass
class Form:
    """A step is the name of a button, what to type by label, or a function of the page."""

    template: str
    endpoint: str
    path: str
    accepted: tuple
    # Steps that are answered with a page: a refusal or a preview.
    answered: tuple = ()
    # Which of its template's forms it is.
    place: int = 0
    # Prepares the game, and may give more blanks for the path.
    given: Callable = lambda game: None
    # False if the page stays when the form is accepted.
    leads_on: bool = True


def first_round(store):
    rules = replace(KNOCKOUT, buy_back=True)
    return stored_game(store, rules, rounds=WHOLE_GAME[:1], household=new_household(store.database))


def eliminated(game):
    game.play(*WHOLE_GAME[1:3])


def finished(game):
    game.do(Stopped(counted=True))


def left(game):
    game.do(Left(3))


def waiting(game):
    game.do(Joined("Ed", 0, None, Timing.NEXT_ROUND))


def undone(game):
    game.do(Undone(game.log.event_count))


def penalised(game):
    game.do(Adjusted(2, Adjustment(1, 10), 0)).play(WHOLE_GAME[1])


def in_own_words(game):
    game.do(PlayChanged(2, KNOCKOUT.card_points, (Contract(10, words="five pairs"),)))


def only_scored(game):
    rules = score_only("Rummy 500", highest_wins=True)
    other = stored_game(game.store, rules, rounds=WHOLE_GAME[:1], household=game.household)
    return {"other": other.play_link}


def melded(game):
    game.play(WHOLE_GAME[1])
    melds = Procession(cards("3wi 4wi S 6wi")), Procession(cards("9su 10su Ksu Csu"))
    game.do(WentDown(3, 0, melds))


def bo(game):
    return {"bo": player(game.store.database, game.household, "Bo").id}


def bo_and_mia(game):
    put_paper(game.store, game.household, {"Mia": 5, "Ed": 10})
    return bo(game)


def from_paper(game):
    return {"paper": put_paper(game.store, game.household, {"Ann": 5, "Bo": 10}).play_link}


def kept(game):
    return {"rules": keep_rules(game.store.database, game.household, SUNDAY, None)}


def edited_in_play(game):
    stored_game(game.store, replace(SUNDAY, ante=100), household=game.household)
    return kept(game)


def two_versions(game):
    file = exported(game.store.database, game.household)
    entered = next(event for event in file["games"][0]["events"] if "entry" in event)
    entered["entry"]["score"]["points"] = 20
    import_file(game.store, game.household, file)


def neighbours(game):
    return {"theirs": f"/h/{new_household(game.store.database).key}"}


def unfold(words):
    return lambda page: page.get_by_text(words).first.tap()


def choose(label, option):
    return lambda page: page.get_by_label(label).select_option(label=option)


def visit(path):
    """In the place of the page that shows, so that Back still leads to Home."""

    def step(page):
        with page.expect_navigation():
            page.evaluate("(path) => location.replace(path)", path)

    return step


def follow(name):
    """A button that leads to the page with the form."""

    def step(page):
        with page.expect_navigation():
            tap(page, name)

    return step


def add_players(page):
    for name in ("Ann", "Bo", "Cy"):
        tap(page, name)
        control(page, f"Remove {name}").wait_for()


def open_rules(page):
    page.locator("#rules").evaluate("(rules) => (rules.open = true)")


def pick_rumino(page):
    page.get_by_role("radio", name="Rumino").check()


def choose_file(page):
    page.get_by_label("A spreadsheet, or an exported file").set_input_files(FIRST_EXPORT)


def preview_cells(page, cells="Date,Ann,Bo\n2020-01-01,5,10"):
    page.get_by_label("Or paste cells").fill(cells)
    tap(page, "Import")
    control(page, "Add games").wait_for()


def preview_undated_cells(page):
    preview_cells(page, "Round,Ann,Bo\n1,5,10")


def outdate(page):
    page.locator("[name=csrf_token]").last.evaluate("(field) => (field.value = 'old')")


def type_a_televisions_code(page):
    with page.context.new_page() as television:
        television.goto("/tv")
        code = television.locator("#shown-code").inner_text()
    page.locator("#code").fill(code)


def free_a_wild(page):
    with page.expect_navigation():
        page.get_by_role("button", name="frees a").tap()


PAPER_ROWS = {
    "Name of player 1": "Ann", "Total of player 1": "5",
    "Name of player 2": "Bo", "Total of player 2": "15",
}  # fmt: skip
RENAME = "/players/{bo}/rename"

# fmt: off
FORMS = [
    Form("home/_new_game.html", "home.edit", "/", (add_players, "Start game"), ("Start game",)),

    Form("game/table.html", "table.next_head", "{game}", ("Next Head",), leads_on=False),
    Form("game/table.html", "table.take_swap_back", "{game}/meld/0?seat=1",
         (free_a_wild, "Take the swap back"), place=1, given=melded, leads_on=False),
    Form("game/table.html", "menu.stop", "{other}", ("End the game",), place=2, given=only_scored),
    Form("game/head.html", "table.set_head", "{game}/head", ("Cy",)),
    Form("shared/_parts.html", "table.undo", "{game}/menu", ("Undo",)),
    Form("shared/_parts.html", "table.redo", "{game}/menu", ("Redo",), place=1, given=undone),
    Form("game/menu.html", "seats.redeal", "{game}/menu", ("Redeal",)),
    Form("game/menu.html", "menu.reopen", "{game}/menu", ("Reopen",), place=1, given=finished),
    Form("game/menu.html", "menu.stop", "{game}/menu", ("Stop, and count",), place=2),
    Form("game/menu.html", "menu.stop", "{game}/menu", ("Stop, without",), place=3),
    Form("shared/_languages.html", "language.choose", "{game}/menu", ("Italiano",)),
    Form("game/seats.html", "seats.edit", "{game}/players",
         ({"Name of Bo": "Bob"}, "Save names"), ({"Name of Bo": "Ann"}, "Save names")),
    Form("game/seats.html", "seats.join", "{game}/players",
         ({"Name": "Ed"}, "Add player"), ({"Name": "Ann"}, "Add player"), place=1),
    Form("game/leaving.html", "seats.leave", "{game}/players/leave?seat=1", ("Yes,",)),
    Form("game/leaving.html", "seats.leave", "{game}/players/leave?seat=1", ("Not yet",), place=1),
    Form("game/_coming_in.html", "coming_in.buy_back", "{game}/players", ("Buy Di",),
         given=eliminated),
    Form("game/_coming_in.html", "coming_in.come_back", "{game}/players", ("Di comes back",),
         given=left),
    Form("game/_coming_in.html", "coming_in.settle", "{game}", ("Deal in Ed",), place=1,
         given=waiting),
    Form("game/_coming_in.html", "game_rules.second_chance", "{game}", ("Raise the limit",),
         place=2, given=eliminated),
    Form("game/adjustment.html", "adjustments.give", "{game}/penalty",
         (choose("Player", "Bo"), {"Points": "10"}, "Save"), ({"Points": "ten"}, "Save")),
    Form("game/adjustment.html", "adjustments.correct", "{game}/penalty/0",
         ({"Points": "20"}, "Save"), ({"Points": "200"}, "Save"), given=penalised),
    Form("game/game_rules.html", "game_rules.show", "{game}/house-rules",
         ({"#limit": "250"}, "Save rules"), ({"#limit": "many"}, "Save rules")),
    Form("game/cards_and_rounds.html", "game_rules.play", "{game}/cards-and-rounds",
         ({"#points-1": "2"}, "Save for"), ({"#points-1": "two"}, "Save for")),
    Form("game/invite.html", "invite.show", "{game}/invite",
         (type_a_televisions_code, "Show the board"), ({"#code": "12"}, "Show the board")),
    Form("game/invite.html", "own_invite.replace", "{game}/invite",
         (unfold("Has this link leaked?"), "Replace the play"), place=1),

    Form("scoring/_form.html", "score.show", "{game}/score/2", ("Went out",), leads_on=False),
    Form("scoring/_form.html", "correction.show", "{game}/round/1?seat=3", (40, "Save correction")),
    Form("refereeing/go_down.html", "go_down.show", "{game}/go-down",
         ("Mark as down",), ("Lay down",)),
    Form("refereeing/who_goes_down.html", "go_down.show", "{game}/go-down", ("Cy",),
         given=in_own_words),
    Form("refereeing/meld.html", "meld.show", "{game}/meld/0", ("7 of spades",), given=melded),
    Form("refereeing/meld_again.html", "meld.again", "{game}/meld/0/again?cards=3s 4s 5s 6s",
         ("Save meld",), given=melded),
    Form("refereeing/za_ne.html", "za_ne.show", "{game}/za-ne?asks=2",
         (lambda page: page.locator("[name=take][value='2']").tap(),),
         (unfold("More than five"), {"#discards": "lots"}, "Take")),
    Form("refereeing/za_ne.html", "za_ne.show", "{game}/za-ne", ("Cy",), place=1),

    Form("summary/summary.html", "summary.show", "{game}/summary",
         (unfold("Add a note"), {"Note": "Snow"}, "Save note"),
         (unfold("Add a note"), {"Note": "la" * 2000}, "Save note")),
    Form("summary/summary.html", "summary.again", "{game}/summary", ("Play again",), place=1,
         given=finished),

    Form("home/_new_game.html", "next_game.show", "{game}/next-game",
         (open_rules, {"#limit": "250"}, "Start game"),
         (open_rules, {"#limit": "many"}, "Start game"), given=finished),

    Form("records/history.html", "history.restore", "/games?deleting=yes",
         (follow("Delete the"), "Undo")),
    Form("records/history.html", "history.delete", "/games?deleting=yes", ("Delete the",), place=1),
    Form("records/deleted_games.html", "history.restore", "/games?deleting=yes",
         (follow("Delete the"), visit("/games/deleted"), "Restore")),
    Form("records/paper_game.html", "paper_game.add", "/games/from-paper",
         ({"Date": "2025-12-24"}, pick_rumino, PAPER_ROWS, "Add game"),
         ({"Name of player 1": "Ann"}, "Add game")),
    Form("records/paper_game.html", "paper_result.correct", "{paper}/result",
         (PAPER_ROWS, "Save"), ({"Total of player 1": "few"}, "Save"), given=from_paper),
    Form("records/player_edit.html", "players.rename", RENAME,
         ({"Name": "Bob"}, "Rename"), ({"Name": "Ann"}, "Rename"), given=bo),
    Form("records/player_edit.html", "players.merge", RENAME,
         ({"Name": "Mia"}, "Rename", "Yes, merge"), place=1, given=bo_and_mia),
    Form("records/player_edit.html", "players.merge", RENAME,
         (choose("same person", "Mia"), "Merge"), ("Merge",), place=2, given=bo_and_mia),
    Form("records/player_edit.html", "players.retire", RENAME, ("Retire",), place=3, given=bo),

    Form("own_rules/edit.html", "own_rules.copy", "/own-rules/from/shanghai",
         ({"#name": "Ours"}, "Keep these"), ({"Jokers in all": "99"}, "Keep these")),
    Form("own_rules/edit.html", "own_rules.edit", "/own-rules/{rules}",
         ({"#name": "Ours"}, "Keep these"), ({"Jokers in all": "99"}, "Keep these"), given=kept),
    Form("own_rules/in_play.html", "own_rules.in_play", "/own-rules/{rules}/in-play?edited=ante",
         ("Apply to",), given=edited_in_play),
    Form("own_rules/list.html", "own_rules.remove", "/own-rules", ("Remove",), given=kept),
    Form("own_rules/list.html", "own_rules.bring_back", "/own-rules",
         (follow("Remove"), "Bring back"), place=1, given=kept),

    Form("household/import.html", "importing.upload", "/import",
         (choose_file, "Import"), ("Import",)),
    Form("household/sheet_preview.html", "sheets.change_or_add", "/import",
         (preview_cells, "Add games"), (preview_undated_cells, "Add games")),
    Form("household/_sheet_imports.html", "sheets.take_import_back", "/import",
         (preview_cells, follow("Add games"), "Take back")),
    Form("household/versions.html", "versions.keep", "/household/versions", ("Keep only",),
         given=two_versions),
    Form("household/versions.html", "versions.keep", "/household/versions", ("Both are",),
         place=1, given=two_versions),
    Form("household/switch.html", "household_link.enter", "{theirs}", ("Switch",),
         given=neighbours),
    Form("household/household.html", "household.switch", "{theirs}",
         (follow("Switch"), visit("/household"), "Switch to"), given=neighbours),
    Form("household/replace_link.html", "household.replace_link", "/household/link", ("Replace",)),
    Form("household/erase.html", "household.erase", "/household/erase",
         ({"#confirmation": "erase"}, "Erase for"), ({"#confirmation": "no"}, "Erase for")),

    # It is sent to its own route, and not to the page whose address is showing.
    Form("site/error.html", "seats.join", "{game}/players",
         ({"Name": "Ed"}, outdate, "Add player", "Send it again")),
]
# fmt: on
