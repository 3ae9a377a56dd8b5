PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
NODE_TOOLS := $(if $(shell command -v npm),node_modules/.ready)

.PHONY: serve play setup test lint bench simulate tournament screens

serve: setup
	@exec $(BIN)/misremember serve $(ARGS)

play: setup
	@exec $(BIN)/misremember play $(ARGS)

setup: $(VENV)/.ready

test: $(VENV)/.ready-dev $(NODE_TOOLS)
	@$(BIN)/python -m tests.support.programs
	$(BIN)/pytest -q -n auto $(ARGS)

lint: $(VENV)/.ready-dev $(NODE_TOOLS)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(if $(NODE_TOOLS),npm run --silent lint,@echo "!!! There is no Node here, so the page's script was NOT checked.")

bench: $(VENV)/.ready-dev
	$(BIN)/python -m tools.bench $(ARGS)

simulate: $(VENV)/.ready-dev
	$(BIN)/python -m tools.simulate $(ARGS)

tournament: $(VENV)/.ready-dev
	$(BIN)/python -m tools.tournament $(ARGS)

screens: $(VENV)/.ready-dev
	$(BIN)/python -m tools.screens $(ARGS)

$(VENV)/.ready: pyproject.toml constraints.txt
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --constraint constraints.txt --editable .
	@touch $@

$(VENV)/.ready-dev: $(VENV)/.ready
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	@touch $@

node_modules/.ready: package.json
	npm install --no-audit --no-fund --loglevel=error
	@touch $@
