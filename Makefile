# `make demo`, `make quick` and `make test` each set up all that they need.
PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

# Tests and workers start many interpreters, which need their compiled modules.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo quick test lint types programs

# The rules, the stored formats, the tables, and a sheet's whole way through a real server.
QUICK := tests/judge --ignore tests/judge/puzzles/genres tests/compatibility \
	tests/hall/log --ignore tests/hall/log/test_any_command.py \
	tests/hall/folder/tables tests/hall/server/test_judging.py

demo: .venv/installed
	$(BIN)/hall demo $(ARGS)

quick: lint
	$(BIN)/pytest -n 2 --dist worksteal $(QUICK) $(ARGS)

# Three workers for two cores, since the tests of pages and servers often wait.
test: lint
	$(BIN)/pytest -n 3 --dist worksteal $(ARGS)

lint: programs .venv/installed-dev node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

# The pages' types, from the views and commands in Python.
types: .venv/installed
	$(BIN)/python -m hall.server.api.typescript

programs:
	sh .ci/install-programs

.venv/pyvenv.cfg:
	$(PYTHON) -c "import sys; sys.exit(sys.version_info < (3, 11) and 'Python 3.11 or later is needed')"
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/installed-dev: pyproject.toml | .venv/pyvenv.cfg programs
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch $@ .venv/installed

node_modules/.installed: package-lock.json | programs
	npm ci --no-audit --no-fund --silent
	touch $@
