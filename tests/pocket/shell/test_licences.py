import json
import re

from pocket.building.__main__ import _unlicensed_crates
from tests.pocket.hosting import SITE
from tests.support.serving import ROOT

INSIDE_BINARIES = ("expat", "libffi", "libmpdec", "zlib", "Zstandard", "HACL", "musl", "pyo3")
INSIDE_BINARIES += ("bzip2", "liblzma", "mimalloc", "libc++", "stackframe", "Rust standard library")


def test_all_that_is_shipped_is_named_in_the_licences():
    pins = re.findall(r"^(.+)==(.+)", (ROOT / "pocket/building/wheels.txt").read_text(), re.M)
    wheels = [f"{name.replace('-', '_')}-{version}" for name, version in pins]
    licences = (SITE / "licences.txt").read_text("utf-8").lower()
    shipped = ("Pyodide", "htmx", "locale data", *INSIDE_BINARIES, *wheels)
    assert [name for name in shipped if name.lower() not in licences] == []


def test_the_rust_libraries_come_with_their_texts():
    licences = (SITE / "licences.txt").read_text("utf-8")
    notices = ("UNICODE LICENSE V3", "Copyright (c) 2024 Orson Peters", "Tom Kaitchuck")
    assert [notice for notice in notices if notice not in licences] == []


def test_a_new_rust_library_without_its_text_is_noticed(tmp_path):
    bill = tmp_path / "pydantic_core-9.dist-info" / "sboms" / "bill.json"
    bill.parent.mkdir(parents=True)
    parts = [{"name": "ahash"}, {"name": "ahash-next"}, {"name": "cc", "scope": "excluded"}]
    bill.write_text(json.dumps({"components": parts}))
    assert _unlicensed_crates(tmp_path) == ["ahash-next"]
