import sys
import webbrowser

import click
import ifaddr
import pytest
import segno

from hosting import announce, network
from tests.support.waiting import eventually


def plug_in(monkeypatch, *adapters):
    found = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in adapters]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)


@pytest.fixture(autouse=True)
def opened(monkeypatch):
    """A laptop on the Wi-Fi, and the pages that its browser was asked to open."""
    plug_in(monkeypatch, ("wlan0", "192.168.1.20"))
    monkeypatch.setenv("DISPLAY", ":0")
    monkeypatch.delenv("SSH_CONNECTION", raising=False)
    pages = []
    monkeypatch.setattr(webbrowser, "open", pages.append)
    return pages


@pytest.fixture
def announced(monkeypatch, capsys, tmp_path):
    def run(host="0.0.0.0", terminal=True):
        monkeypatch.setattr(sys.stdout, "isatty", lambda: terminal)
        announce.announce(host, 8000, "KEY", tmp_path)
        return click.unstyle(capsys.readouterr().out)

    return run


def test_a_terminal_gets_the_households_link_and_its_code(announced, opened):
    output = announced()
    link = "http://192.168.1.20:8000/h/KEY"
    assert link in output
    assert click.unstyle(announce.qr_code(link)) in output
    assert eventually(lambda: opened == ["http://localhost:8000/h/KEY"])


def test_the_code_is_drawn_square_for_square():
    link = "http://192.168.1.20:8000/h/KEY"
    rows = []
    for line in click.unstyle(announce.qr_code(link)).splitlines():
        rows += [[block in " ▄" for block in line], [block in " ▀" for block in line]]
    squares = segno.make_qr(link, error="L").matrix_iter(border=2)
    assert rows[:-1] == [[bool(square) for square in row] for row in squares]


def test_a_log_gets_the_bare_address_and_no_browser_opens(announced, opened):
    assert announced(terminal=False) == "http://192.168.1.20:8000\n"
    assert opened == []


def test_no_browser_opens_over_ssh(announced, opened, monkeypatch):
    monkeypatch.setenv("SSH_CONNECTION", "somewhere")
    announced()
    assert opened == []


def test_a_server_that_phones_cannot_reach_says_so(announced, monkeypatch):
    monkeypatch.setenv("SSH_CONNECTION", "somewhere")
    assert "Only this computer" in announced("127.0.0.1")
    plug_in(monkeypatch)
    assert "http://localhost:8000\nOnly this computer" in announced()


def test_the_home_network_comes_first_and_virtual_adapters_last(monkeypatch):
    plug_in(
        monkeypatch,
        ("lo", "127.0.0.1"),
        ("docker0", "172.17.0.1"),
        ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"),
        ("eth0", "169.254.7.7"),
        ("eth1", "203.0.113.5"),
        ("wlan0", ("fe80::1", 0, 2)),
        ("wlan0", "10.0.0.7"),
    )
    assert network.addresses() == ["10.0.0.7", "203.0.113.5", "192.168.56.1", "172.17.0.1"]


def test_only_served_addresses_are_offered(announced, monkeypatch):
    monkeypatch.setenv("SSH_CONNECTION", "somewhere")
    plug_in(monkeypatch, ("cable", "192.168.1.20"), ("wifi", "10.0.0.7"))
    assert "try http://10.0.0.7:8000/h/KEY" in announced()
    assert announce.served_addresses("127.0.0.1") == []
    assert announce.served_addresses("10.0.0.7") == ["10.0.0.7"]
