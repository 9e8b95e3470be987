PYTHON ?= python3
VENV ?= .venv
# Always with `python -m`, since a venv's other commands break when its folder moves.
PY = "$(VENV)/bin/python"
# The tests start Python many times, and each start would compile all the source again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test check-scripts other-browsers bench faults screenshots browser translations
.PHONY: pocket pocket-run pocket-test no-python

run: $(VENV)/run.stamp
	@exec $(PY) app.py $(ARGS)

# Four workers even on two cores, since the browser tests spend much of their time waiting.
test: browser
	$(PY) -m ruff check
	$(PY) -m ruff format --check
	$(PY) -c "from importlinter.cli import lint_imports_command as run; run()" --no-logo
	$(PY) -m mypy
	$(PY) -m pytest -n 4 --dist worksteal $(ARGS)

check-scripts: node_modules/.package-lock.json
	npm run --silent check

node_modules/.package-lock.json: package-lock.json
	npm ci --silent --ignore-scripts --no-audit --no-fund

other-browsers: $(VENV)/dev.stamp
	TEST_OTHER_BROWSERS=yes $(PY) -m pytest tests/other_browsers $(ARGS)

pocket: pocket/building/node_modules/.package-lock.json $(VENV)/pyvenv.cfg
	$(PY) -m pocket.building

pocket/building/node_modules/.package-lock.json: pocket/building/package-lock.json
	cd pocket/building && npm ci --silent --ignore-scripts --no-audit --no-fund

pocket-run: pocket
	$(PY) -m http.server --bind 127.0.0.1 --directory dist/pocket 8001

pocket-test: browser pocket
	TEST_POCKET=yes $(PY) -m pytest tests/pocket $(ARGS)

# Brings each catalogue in line with the source. NEW=fr first starts one for another language.
BABEL = $(PY) -m babel.messages.frontend --quiet
POT = translations/messages.pot
translations: $(VENV)/run.stamp $(POT)
	$(if $(NEW),$(BABEL) init -i $(POT) -d translations -l $(NEW))
	$(BABEL) update -i $(POT) -d translations -w 100 --ignore-obsolete --ignore-pot-creation-date

.PHONY: $(POT)
$(POT):
	$(BABEL) extract -F translations/babel.cfg -k Lazy:1,1t -k Lazy:1,2c,2t -c Translators: \
		--add-location file --ignore-dirs '.* node_modules dist tests' --project Baashek -o $@ .

bench: browser pocket
	$(PY) -m benchmarks $(ARGS)

faults: $(VENV)/dev.stamp
	$(PY) -m benchmarks.faults $(ARGS)

screenshots: browser
	$(PY) -m tests.browser.screenshots

browser: $(VENV)/dev.stamp
	@command -v chromium >/dev/null || $(PY) -m playwright install chromium

# The venv is made again if its Python has been removed or upgraded.
$(VENV)/pyvenv.cfg: $(shell $(PY) -c 'import pip' 2>/dev/null || echo no-python)
	@"$(PYTHON)" -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "Baashek needs Python 3.11 or newer; name one with PYTHON=." >&2; exit 1; }
	"$(PYTHON)" -m venv $(if $(wildcard $@),--clear) "$(VENV)"

$(VENV)/run.stamp: requirements.txt $(VENV)/pyvenv.cfg
	$(PY) -m pip install --quiet --disable-pip-version-check -r requirements.txt
	@touch "$@"

$(VENV)/dev.stamp: requirements.txt requirements-dev.txt $(VENV)/pyvenv.cfg
	$(PY) -m pip install --quiet --disable-pip-version-check -r requirements-dev.txt
	@touch "$@"
