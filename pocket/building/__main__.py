"""Writes dist/pocket/ from the source, Pyodide and the pinned wheels."""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from pocket.building.listing import compress, write_service_worker

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
SITE = ROOT / "dist" / "pocket"
PYODIDE = HERE / "node_modules" / "pyodide"
RUST = HERE / "licences" / "Rust-libraries.txt"
RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
# MarkupSafe has no wheel for Pyodide. Its wheel for Linux runs without the compiled part.
PLATFORMS = ("pyemscripten_2026_0_wasm32", "manylinux2014_x86_64")


def build() -> None:
    shutil.rmtree(SITE, ignore_errors=True)
    for source, target in (("pocket/shell", SITE), ("static", SITE / "static")):
        shutil.copytree(ROOT / source, target, ignore=shutil.ignore_patterns("*.d.ts"))
    shutil.copytree(ROOT / "static" / "icons", SITE, dirs_exist_ok=True)
    (SITE / "python").mkdir()
    for name in RUNTIME:
        shutil.copyfile(PYODIDE / name, SITE / "python" / name)
    with tempfile.TemporaryDirectory() as wheels:
        _install_wheels(wheels)
        # Bytecode must come from the Python that will run it.
        subprocess.run(["node", HERE / "pack.js", ROOT, wheels, SITE], check=True)
        _write_licences(Path(wheels))
    for path in list((SITE / "python").iterdir()):
        compress(path)
        path.unlink()
    # Some hosts reword HTML, so the service worker installs this copy, whose hash it can check.
    compress(SITE / "index.html")
    write_service_worker(SITE)


def _install_wheels(folder: str) -> None:
    command = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    command += ["--no-deps", "--no-compile", "--only-binary=:all:", "--python-version=3.14"]
    command += [f"--platform={platform}" for platform in PLATFORMS]
    subprocess.run([*command, "--target", folder, "-r", HERE / "wheels.txt"], check=True)


def _write_licences(wheels: Path) -> None:
    files = {"Baashek": [ROOT / "LICENSE"]}
    files |= {path.stem: [path] for path in sorted(ROOT.glob("static/vendor/*.LICENSE"))}
    files |= {path.stem: [path] for path in sorted((HERE / "licences").iterdir())}
    files["Unicode's locale data, in Babel"] = [wheels / "babel/locale-data/LICENSE.unicode"]
    for wheel in sorted(wheels.glob("*.dist-info")):
        files[wheel.stem] = sorted(path for path in wheel.rglob("LICEN[CS]E*") if path.is_file())
        if not files[wheel.stem]:
            sys.exit(f"{wheel.stem} comes with no licence, so it cannot be shipped.")
    texts = [
        f"{name}\n{'=' * len(name)}\n\n{path.read_text('utf-8')}"
        for name, paths in files.items()
        for path in paths
    ]
    if missing := _unlicensed_crates(wheels):
        sys.exit(f"Add the licences of {', '.join(missing)} to {RUST.relative_to(ROOT)}.")
    (SITE / "licences.txt").write_text("\n\n".join(texts), "utf-8")


def _unlicensed_crates(wheels: Path) -> list[str]:
    """The wheel names the Rust libraries that are compiled into it, and has no texts for them."""
    (bill,) = wheels.glob("pydantic_core-*/sboms/*.json")
    parts = json.loads(bill.read_bytes())["components"]
    compiled = {part["name"] for part in parts if part.get("scope") != "excluded"}
    return sorted(compiled - set(RUST.read_text("utf-8").replace(",", " ").split()))


if __name__ == "__main__":
    build()
    print(f"Wrote {SITE.relative_to(ROOT)}/. `make pocket-run` serves it.")
