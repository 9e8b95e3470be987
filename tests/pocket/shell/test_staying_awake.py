from tests.other_browsers.webkit import webkit
from tests.pocket.hosting import START_MS


def test_in_webkit_a_table_is_kept_awake_before_it_is_tapped_and_a_menu_is_not(host, tmp_path):
    with webkit(host, tmp_path) as phone:
        phone.visit(host.url)
        wait = START_MS / 1000
        phone.wait_until(lambda: phone.texts("#shell-welcome:not([hidden])"), "the welcome", wait)
        phone.tap("Continue")
        phone.wait_until(lambda: phone.texts("#shell-app:not([hidden])"), "the app", wait)
        phone.enter_frame()
        for name in ("Ann", "Bo", "Cy"):
            phone.type("Name", name)
            phone.tap("Add player")
            phone.wait_until(lambda name=name: name in phone.texts("main bdi"), f"{name} to sit")
        phone.tap("Start game")
        phone.expect(".total", "total 0", "total 0", "total 0")
        phone.expect_wake_lock("held")
        phone.tap("Menu")
        phone.expect("h1", "Menu")
        phone.expect_wake_lock("released")
