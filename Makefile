PYTHON ?= python3.11
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check

.PHONY: setup run test

setup: .venv/installed
	$(BIN)/luigi --module tasks FetchResources

run: .venv/installed
	$(BIN)/luigi --module tasks RunTAC2015

# `setup` fetches the resources once, before the tests run in parallel.
test: setup .venv/installed-test
	$(BIN)/pytest --quiet --numprocesses auto --maxprocesses 4
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

.venv/installed: requirements.txt pyproject.toml
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(INSTALL) --no-deps --requirement requirements.txt --editable .
	touch $@

# What torch needs besides depends on the platform, so pip chooses that.
.venv/installed-test: requirements-test.txt .venv/installed
	$(INSTALL) --no-deps --requirement requirements-test.txt
	$(INSTALL) --constraint requirements.txt --constraint requirements-test.txt torch
	touch $@
