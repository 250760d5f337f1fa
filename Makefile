# Each target sets up what it needs in .venv. `make help` lists them.

# The interpreter to make .venv with; by default, the first that is new enough.
PYTHON ?=
# Passed on to cubit, pytest, the benchmarks or uv: make test ARGS="-k undo"
ARGS ?=

BIN := .venv/bin
# A .venv that was moved or copied still points at its old folder, so the stamps name this one.
STAMP := .venv/.made-$(firstword $(shell pwd -P | cksum))
PINS := pyproject.toml constraints.txt
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check

.PHONY: help run test lint lint-page browser-test soak mutate bench screenshots install-check lock
.NOTPARALLEL:

help:
	@sed -n 's/^\([a-z-]*\):.*## /make \1:/p' Makefile | awk -F: '{ printf "%-20s%s\n", $$1, $$2 }'

run: $(STAMP)-play ## The bot on Discord if a token is set, else the local table in a browser
	@exec $(BIN)/cubit start $(ARGS)

# Without bytecode, every process that a test starts would compile Cubit again.
test soak: export PYTHONDONTWRITEBYTECODE :=

test: $(STAMP)-dev ## The tests; CUBIT_TEST_POSTGRES=1 adds PostgreSQL
	$(BIN)/python -m pytest -m "not browser" --numprocesses 4 --dist worksteal $(ARGS)

lint: $(STAMP)-dev ## Style, types and the direction of imports
	$(BIN)/python -m ruff check .
	$(BIN)/python -m ruff format --check .
	$(BIN)/python -m mypy --strict bot cogs
	$(BIN)/python $(BIN)/lint-imports

lint-page: node_modules/.package-lock.json ## Style and types of the live map's JavaScript; needs Node
	npm run --silent lint

browser-test: $(STAMP)-browser ## The chat page and the live map in chromium, from PATH or CUBIT_CHROMIUM
	$(BIN)/python -m pytest -m browser $(ARGS)

soak: $(STAMP)-dev ## The long forms of the crash, race and fuzz tests
	CUBIT_SOAK=1 $(BIN)/python -m pytest -m soak --numprocesses 2 --dist worksteal $(ARGS)

mutate: $(STAMP)-mutate ## Change the rules' code, and count the changes that tests catch; JOBS=1 uses one core
	@$(BIN)/python -m scripts.mutate $(ARGS)

bench: $(STAMP)-dev ## Cubit beside a bare bot
	@$(BIN)/python -m benchmarks $(ARGS)

screenshots: $(STAMP)-browser ## Redraw the pictures in the manual
	$(BIN)/python scripts/screenshots.py $(ARGS)

install-check: $(STAMP)-dev ## Install from a wheel and from git, and play outside the checkout
	$(BIN)/python -m scripts.check_install $(ARGS)

lock: $(STAMP)-venv ## Rewrite constraints.txt; ARGS=--upgrade takes the newest versions
	$(INSTALL) uv
	$(BIN)/python -m uv pip compile pyproject.toml --quiet --all-extras --universal \
		--python-version 3.11 --no-annotate --custom-compile-command "make lock" \
		--output-file constraints.txt $(ARGS)

node_modules/.package-lock.json: package.json package-lock.json
	npm ci --ignore-scripts

$(STAMP)-venv:
	@for python in $(or $(PYTHON),python3 python3.13 python3.12 python3.11 python) ""; do \
		"$$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && break; \
	done; \
	if [ -z "$$python" ]; then \
		echo "Cubit needs Python 3.11 or later. Install it, or name yours with PYTHON=..." >&2; \
		exit 1; \
	elif ! "$$python" -c 'import ensurepip, venv' 2>/dev/null; then \
		echo "This Python cannot make a virtual environment yet." >&2; \
		echo "On Debian or Ubuntu, run: sudo apt install python3-venv" >&2; \
		exit 1; \
	fi; \
	"$$python" -m venv .venv
	@touch $@

$(STAMP)-play: EXTRAS := play,postgres
$(STAMP)-dev: EXTRAS := play,postgres,dev
$(STAMP)-browser: EXTRAS := play,postgres,dev,browser
$(STAMP)-mutate: EXTRAS := play,postgres,dev,mutate
$(STAMP)-play $(STAMP)-dev $(STAMP)-browser $(STAMP)-mutate: $(PINS) $(STAMP)-venv
	@echo "Installing Cubit with $(EXTRAS) into .venv. This happens once." >&2
	@$(INSTALL) --constraint constraints.txt --editable ".[$(EXTRAS)]"
	@touch $@
