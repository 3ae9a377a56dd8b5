PYTHON ?= python3 python3.13 python3.12 python3.11 python3.14
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/pip install --quiet --prefer-binary --constraint constraints.txt --editable
NEW_ENOUGH := -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2> /dev/null
NODE_TOOLS := $(if $(shell command -v npm),node_modules/.ready)

.PHONY: serve play setup test lint bench simulate tournament screens wheels

serve: setup
	@exec $(BIN)/misremember serve $(ARGS)

play: setup
	@exec $(BIN)/misremember play $(ARGS)

setup: $(VENV)/.ready

test: $(VENV)/.ready-dev $(NODE_TOOLS)
	@$(BIN)/python -m tests.support.programs
	$(BIN)/pytest -q -n auto $(if $(ALL),,-m "not slow") $(ARGS)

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

# Run this after changing constraints.txt: nobody who hosts should need a compiler.
wheels: $(VENV)/.ready
	@for system in manylinux_2_28_x86_64,manylinux2014_x86_64 manylinux_2_28_aarch64,manylinux2014_aarch64 \
		macosx_13_0_x86_64 macosx_13_0_arm64; do for python in 3.11 3.12 3.13; do echo "$$system, Python $$python"; \
		$(BIN)/pip download --quiet --only-binary :all: --constraint constraints.txt --dest $(VENV)/wheels \
			--platform $${system%,*} --platform $${system#*,} --python-version $$python . || exit 1; done; done

$(VENV)/.made:
	@for python in $(PYTHON) ""; do "$$python" $(NEW_ENOUGH) && break; done; \
	[ "$$python" ] || { echo "Misremember needs Python 3.11 or later. Install one, or name it: make PYTHON=PATH" >&2; exit 1; }; \
	[ ! -f $(VENV)/pyvenv.cfg ] || rm -rf $(VENV); \
	"$$python" -m venv $(VENV) > /dev/null || { [ ! -f $(VENV)/pyvenv.cfg ] || rm -rf $(VENV); \
		echo "$$python can't make a virtual environment. On Debian and Ubuntu, install python3-venv." >&2; exit 1; }
	@touch $@

$(VENV)/.ready: $(VENV)/.made pyproject.toml constraints.txt
	$(INSTALL) .
	@touch $@

$(VENV)/.ready-dev: $(VENV)/.ready
	$(INSTALL) '.[dev]'
	@touch $@

node_modules/.ready: package.json
	npm install --no-audit --no-fund --loglevel=error
	@touch $@
