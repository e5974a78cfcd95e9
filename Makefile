PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/pip install --quiet --constraint constraints.txt

.PHONY: serve test lint test-pyodide-python bench

serve: $(VENV)/.installed
	$(BIN)/rollbook serve

test: lint chromium
	$(BIN)/pytest --numprocesses auto

lint: $(VENV)/.installed-test node_modules/.package-lock.json
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	npx --no -- biome ci --error-on-warnings
	npx --no -- tsc --project tsconfig.json

# Give this a PYTHON of 3.14, the browser's version, and a VENV of its own.
test-pyodide-python: chromium
	$(BIN)/python -c 'import sys; sys.exit(sys.version_info[:2] != (3, 14) and "This needs Python 3.14.")'
	$(BIN)/pytest --numprocesses auto tests/core tests/browser/test_runtimes.py

# icepool needs a PYTHON of 3.12 or later.
bench: chromium
	$(BIN)/pip install --quiet --requirement benchmarks/requirements.txt
	$(BIN)/python -m benchmarks.odds
	$(BIN)/python -m benchmarks.browser
	$(BIN)/python -m benchmarks.big_book $(BOOK)

.PHONY: chromium
chromium: $(VENV)/.installed-test
	$(BIN)/python -m tests.support.chromium

$(BIN)/pip:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --editable .
	touch $@

$(VENV)/.installed-test: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --editable '.[test]'
	touch $@ $(VENV)/.installed

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund
