"""The other tests prove nothing unless the drivers see errors, and touch as a finger does."""

import pytest

RECORD = """window.heard = [];
    for (const kind of ["touchstart", "touchmove", "touchend", "click"]) {
      addEventListener(kind, ({ isTrusted }) => isTrusted && heard.push(kind), true);
    }"""


def test_an_error_in_a_script_of_the_page_is_seen(browser):
    browser.open("/")
    # The app's own script throws when it has no place to put a banner.
    browser.run("""document.getElementById("trouble").remove();
        import(new URL("page/trouble.js", document.querySelector("[type=module]").src))
          .then(({ trouble }) => setTimeout(trouble, 0, "subject", "message"))""")
    (fault,) = browser.wait_until(browser.faults, "the error")
    assert "TypeError" in fault


@pytest.mark.parametrize("browser", ["firefox"], indirect=True)
def test_a_touch_that_moves_scrolls_the_page_and_one_that_stays_clicks(phone):
    phone.open("/")
    phone.run("document.body.style.minHeight = '300vh';" + RECORD)
    phone.slide("Rumino", down=-120)
    phone.wait_until(lambda: phone.run("return scrollY") > 0, "the page to scroll")
    phone.tap("Rumino")
    heard = phone.run("return heard")
    assert "touchmove" in heard
    assert [kind for kind in heard if kind != "touchmove"] == [
        *("touchstart", "touchend"),
        *("touchstart", "touchend", "click"),
    ]
