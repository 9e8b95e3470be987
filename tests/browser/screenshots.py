"""Redraws the manual's pictures: `make screenshots`."""

from base64 import b64encode
from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from models.database.opening import open_database
from models.games.store import Store
from tests.browser.phones import chromium, open_phone
from tests.browser.scenes import SCENES, Evening
from tests.support.serving import ROOT, serving
from tests.support.stored import stored_game

PICTURES = ROOT / "docs" / "pictures"
NAMES = ("Grandma", "Grandpa", "Mom", "Uncle Joe")
IN_A_ROW = {"table": "light", "score_by_total": "light", "go_down": "dark", "summary": "light"}
ROW = """<body style="margin: 0"><div style="display: inline-flex; gap: 20px; padding: 20px;
background: #d9d3c5">{}</div>"""
FRAME = '<img style="border-radius: 20px" src="data:image/png;base64,{}">'


def draw(new_phone, new_game):
    frames = []
    for scene, scheme in IN_A_ROW.items():
        with new_phone(color_scheme=scheme, reduced_motion="reduce") as page:
            SCENES[scene](Evening(page, new_game, NAMES))
            # The browser's own mark of the last tap begins to fade only when a picture is taken.
            page.screenshot()
            page.wait_for_timeout(500)
            frames.append(FRAME.format(b64encode(page.screenshot()).decode()))
    with new_phone(viewport={"width": 1700, "height": 800}) as page:
        page.set_content(ROW.format("".join(frames)))
        page.locator("div").screenshot(path=PICTURES / "screens.png")
    with new_phone(viewport={"width": 720, "height": 400}) as page:
        SCENES["summary_to_print"](Evening(page, new_game, NAMES))
        page.evaluate("dispatchEvent(new Event('beforeprint'))")
        page.emulate_media(media="print")
        page.screenshot(path=PICTURES / "summary.png", full_page=True)


def main():
    with (
        TemporaryDirectory() as folder,
        serving(Path(folder)) as server,
        closing(open_database(Path(folder))) as database,
        chromium() as browser,
    ):
        draw(partial(open_phone, browser, server, []), partial(stored_game, Store(database)))


if __name__ == "__main__":
    main()
