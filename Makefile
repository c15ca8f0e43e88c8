PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready
AXE := tests/browser/node_modules/.package-lock.json
# Checks load the settings, which would otherwise make a data folder in the user's home.
SCRATCH := WARROOM_DATA_DIR=.venv/scratch
# The tests that have no target of their own.
COMMON := not browser and not shared and not installed and not fuzz and not client
PARALLEL := -q -n auto --maxprocesses 4 --dist worksteal

.PHONY: run test test-slow test-browser test-installed test-services test-stack test-postgresql test-shared test-fuzz test-client faults bench lint format lock

run: $(READY)
	$(BIN)/warroom serve --demo $(ARGS)

test: $(READY)
	$(BIN)/pytest $(PARALLEL) -m '$(COMMON) and not services and not slow' $(ARGS)

test-slow: $(READY)
	$(BIN)/pytest $(PARALLEL) -m '$(COMMON) and not services and slow' $(ARGS)

test-browser: $(READY) $(AXE)
	$(BIN)/pytest -q -m browser -n 2 --dist worksteal $(ARGS)

test-installed: $(READY)
	$(BIN)/pytest -q -m installed $(ARGS)

# Needs PostgreSQL's and Redis's programs, but no running server.
test-services: $(READY)
	$(BIN)/python -m tests.services $(PARALLEL) -m '$(COMMON)' $(ARGS)

# The two halves of test-services, which CI runs apart.
test-stack: $(READY)
	$(BIN)/python -m tests.services $(PARALLEL) -m '$(COMMON) and services' $(ARGS)

test-postgresql: $(READY)
	$(BIN)/python -m tests.services $(PARALLEL) -m '$(COMMON) and not services' $(ARGS)

# Needs WARROOM_CASES.
test-shared: $(READY)
	$(BIN)/pytest -q -m shared $(ARGS)

# Seeded and quick. WARROOM_FUZZ_EXAMPLES and WARROOM_FUZZ_SEED make it look further.
test-fuzz: $(READY)
	$(BIN)/pytest -q -m fuzz $(ARGS)

test-client: $(READY)
	$(BIN)/pytest -q -m client $(ARGS)

# Needs the same programs as test-services.
faults: $(READY)
	$(BIN)/python -m tests.faults $(ARGS)

# The odds are timed on the cases in WARROOM_CASES if it is set. ARGS go to the site's part.
bench: $(READY)
	$(BIN)/python -m tests.benchmarks $(ARGS)

STYLESHEETS := $(wildcard static/css/*.css)
FORMAT_CSS := $(BIN)/css-beautify --indent-size 2 --end-with-newline --disable-selector-separator-newline

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/djangofmt --check templates
	for sheet in $(STYLESHEETS); do $(FORMAT_CSS) $$sheet | diff -u $$sheet - || exit 1; done
	$(SCRATCH) $(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(SCRATCH) $(BIN)/warroom makemigrations --check --dry-run

format: $(READY)
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .
	$(BIN)/djangofmt templates
	$(FORMAT_CSS) --replace $(STYLESHEETS)

# Needs uv. Run it after changing the dependencies in pyproject.toml.
LOCK := uv pip compile -q pyproject.toml --universal --python-version 3.11 --generate-hashes --no-header --no-annotate
lock:
	$(LOCK) --all-extras -o requirements/dev.txt
	$(LOCK) --extra container -c requirements/dev.txt -o requirements/run.txt

$(READY): requirements/dev.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Warroom needs Python 3.11 or later. Name one with PYTHON=...")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -qq --require-hashes -r requirements/dev.txt
	$(BIN)/pip install -qq --no-deps --no-build-isolation -e .
	touch $@

$(AXE): tests/browser/package-lock.json
	npm ci --prefix tests/browser --ignore-scripts --no-audit --no-fund
