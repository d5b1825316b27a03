PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test test-fast lint bench messages

run: .venv/run.stamp
	$(BIN)/pla-lab $(FLAGS)

test: .venv/dev.stamp
	$(BIN)/pytest -n 2 --dist worksteal

test-fast: .venv/dev.stamp
	$(BIN)/pytest -n 2 --dist worksteal --ignore tests/browser -m "not slow"

lint: .venv/dev.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: .venv/dev.stamp
	$(BIN)/python -m benchmarks $(ONLY)

messages: .venv/dev.stamp
	$(BIN)/python -m tools.messages

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || { \
	  echo "Perceptron Lab needs Python 3.11 or later, but $(PYTHON) is $$($(PYTHON) -V 2>/dev/null || echo older or missing)."; \
	  echo "Install one and name it, as in: make run PYTHON=python3.13"; exit 1; } >&2
	$(PYTHON) -m venv .venv

.venv/run.stamp: pyproject.toml requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet -e .
	touch $@

.venv/dev.stamp: pyproject.toml requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet -e ".[dev]"
	touch $@ .venv/run.stamp
