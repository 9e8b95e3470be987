import gzip

import pytest

from tests.support.stored import stored_game

GZIP = {"Accept-Encoding": "gzip, br"}


def static(app, name):
    return app.url_map.bind("").build("static", {"filename": name})


@pytest.mark.parametrize("path", ["/rules", "css/base.css", "/check?cards=7su+8su+9su+S"])
def test_text_is_gzipped_for_whoever_asks_and_plain_for_the_rest(app, path):
    path = path if path.startswith("/") else static(app, path)
    packed, plain = (app.test_client().get(path, headers=asks) for asks in (GZIP, {}))
    assert gzip.decompress(packed.data) == plain.data
    assert (packed.content_encoding, plain.content_encoding) == ("gzip", None)
    assert "Accept-Encoding" in packed.vary
    assert "Accept-Encoding" in plain.vary


def test_a_picture_and_the_empty_answer_to_a_poll_are_left_as_they_are(app):
    table = stored_game(app.extensions["store"]).play_link
    paths = (static(app, "icons/icon-192.png"), f"{table}?v=1.0.0")
    answers = [app.test_client().get(path, headers=GZIP) for path in paths]
    assert [(a.status_code, a.content_encoding) for a in answers] == [(200, None)] * 2
