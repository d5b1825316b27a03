PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint bench messages

run: .venv/run.stamp
	$(BIN)/pla-lab $(FLAGS)

test: .venv/dev.stamp
	$(BIN)/pytest

lint: .venv/dev.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: .venv/dev.stamp
	$(BIN)/python -m benchmarks $(ONLY)

messages: .venv/dev.stamp
	$(BIN)/python -m tools.messages

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/run.stamp: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet -e .
	touch $@

.venv/dev.stamp: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet -e ".[dev]"
	touch $@ .venv/run.stamp
