# The tests need ONNX Runtime, which has no build for a later Python than .python-version's.
PYTHON ?= $(shell command -v python$$(cat .python-version) || echo python3)
BIN := .venv/bin
# The tests start matnet a hundred times, and need not compile it each time.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-slow test-install test-hosts test-jupyter test-oldest lint bench picture browser

run: .venv/.run
	$(BIN)/matnet serve

# Two workers fill two cores, so BLAS threads would only spin.
test: .venv/.dev node_modules/.done browser
	node --test tests/web/*.test.js
	OPENBLAS_NUM_THREADS=1 $(BIN)/pytest -n 2 --dist loadfile

test-install: .venv/.dev browser
	$(BIN)/pytest -m install

test-hosts: .venv/.dev browser
	@for tool in nginx WebKitWebDriver xvfb-run firefox-esr; do command -v $$tool >/dev/null \
		|| { apt-get update -qq && apt-get install -y -qq nginx webkit2gtk-driver xvfb xauth firefox-esr; }; done
	$(BIN)/pytest -m hosts

test-slow: .venv/.dev browser
	$(BIN)/pytest -n 2 --dist loadfile -m slow

test-jupyter: .venv/.dev browser
	$(BIN)/pytest -m jupyter

# Every requirement at its lower bound.
test-oldest: node_modules/.done browser
	$(PYTHON) -m venv --clear .venv/oldest
	sed 's/>=/==/' requirements.txt > .venv/oldest/pins.txt
	.venv/oldest/bin/pip install --quiet --editable . pytest pytest-xdist playwright scikit-learn \
		anywidget ipykernel nbclient onnx onnxruntime --constraint .venv/oldest/pins.txt
	.venv/oldest/bin/pytest -n 2 --dist loadfile

lint: .venv/.dev node_modules/.done
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/lint-imports
	npx biome ci --error-on-warnings
	$(BIN)/mypy
	npx tsc

bench: .venv/.dev browser
	$(BIN)/python -m benchmarks

picture: .venv/.dev browser
	$(BIN)/python -m benchmarks.picture

# The tests drive the Chromium on PATH, best its headless shell, or else Playwright's own.
browser: .venv/.dev
	@command -v chromium-headless-shell >/dev/null \
		|| { [ "$$(id -u)" = 0 ] && apt-get update -qq && apt-get install -y -qq chromium chromium-headless-shell; } \
		|| command -v chromium >/dev/null \
		|| $(BIN)/playwright install chromium

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml requirements.txt | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	@touch $@

.venv/.dev: pyproject.toml requirements.txt | $(BIN)/python
	$(BIN)/pip install --quiet --editable ".[dev]"
	@touch $@

node_modules/.done: package.json
	npm install --silent
	@touch $@
