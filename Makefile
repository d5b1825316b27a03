PYTHON ?= python3
BIN := .venv/bin
# Two workers fill two cores, so threads inside numpy would only get in their way.
# Files are handed out in order, so the slow browser tests go first and both workers end together.
# The tests start Python dozens of times, so it keeps its bytecode, whatever the environment says.
PYTEST := OPENBLAS_NUM_THREADS=1 PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -n 2 --dist loadfile --no-loadscope-reorder

.PHONY: run site test test-fast lint bench messages contract

run: .venv/run.stamp
	$(BIN)/pla-lab $(FLAGS)

site: site/index.html

site/index.html: $(shell find data pla_core pla_lab tools/site -name __pycache__ -prune -o -type f -print) | .venv/run.stamp
	$(BIN)/python -m tools.site

test: .venv/dev.stamp
	node --test tests/player/*.test.js
	$(PYTEST)

test-fast: .venv/dev.stamp
	node --test tests/player/*.test.js
	$(PYTEST) --ignore tests/browser --ignore tests/pages -m "not slow"

lint: .venv/dev.stamp node_modules/.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	node_modules/.bin/tsc
	node_modules/.bin/biome check --error-on-warnings

bench: .venv/dev.stamp
	$(BIN)/python -m benchmarks $(ONLY)

messages: .venv/dev.stamp
	$(BIN)/python -m tools.messages

contract: .venv/dev.stamp
	$(BIN)/python -m tools.contract

node_modules/.stamp: package.json
	npm install --no-package-lock --no-audit --no-fund
	touch $@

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
