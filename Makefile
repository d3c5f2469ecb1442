PYTHON ?= python3.11
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check $(PIP_OPTIONS)

.PHONY: setup run test prepare-test downloads warm-caches

setup: .venv/installed
	$(BIN)/luigi --module tasks FetchResources

run: .venv/installed
	$(BIN)/luigi --module tasks RunTAC2015

test: prepare-test
	$(BIN)/pytest --quiet --numprocesses auto --maxprocesses 4 --dist worksteal
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

# The tests start hundreds of processes. The first to import a module compiles it for all, so pip need compile none.
test prepare-test: export PYTHONDONTWRITEBYTECODE =

# Unpacking the resources takes one core for minutes, and the other gets the tools ready meanwhile.
prepare-test:
	$(MAKE) --no-print-directory --jobs 2 PIP_OPTIONS=--no-compile downloads warm-caches
	$(MAKE) --no-print-directory setup

downloads: .venv/installed
	$(BIN)/python -c 'from pipeline.annotation.resources import RESOURCES; [each.fetch() for each in RESOURCES]'

# Collecting compiles numba's kernels once, rather than in each test process. `test` reports any fault.
warm-caches: .venv/installed-test
	$(BIN)/pytest --collect-only >/dev/null || true
	$(BIN)/mypy >/dev/null || true

.venv/installed: requirements.txt pyproject.toml
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(INSTALL) --no-deps --requirement requirements.txt --editable .
	touch $@

# What torch needs besides depends on the platform, so pip chooses that.
.venv/installed-test: requirements-test.txt .venv/installed
	$(INSTALL) --no-deps --requirement requirements-test.txt
	$(INSTALL) --constraint requirements.txt --constraint requirements-test.txt torch
	touch $@
