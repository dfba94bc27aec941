PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: demo test lint judges

demo: .venv/installed
	$(BIN)/reqloom demo

test: lint
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile

# Gaphor, the OMG's SysML v2 implementation and Eclipse UML2 read the exports. It fetches them, and
# Java. JUDGED chooses among the tests, as in: make judges JUDGED="gaphor and demo"
judges: .venv/installed-dev
	$(BIN)/pytest tests/export/judges/verdicts.py -k "$(JUDGED)"

lint: .venv/installed-dev node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

# Biome and TypeScript check the pages' scripts, and the tests run axe-core on the pages.
node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --editable .
	touch $@

# torch is pinned here so that the tests run on the release that the published figures used.
.venv/installed-dev: .venv/installed
	$(BIN)/python -m pip install --editable ".[lab,dev]" torch==2.13.0
	touch $@
