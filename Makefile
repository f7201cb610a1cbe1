# Needs only Python 3.11 or later, and make. Everything is installed into .venv.
PYTHON ?= python3
BIN := .venv/bin
EXAMPLES := src/roomwright/examples/sheets

.PHONY: demo test lint site sweep speed pictures

demo: .venv/.product
	$(BIN)/roomwright harvest --sheet $(EXAMPLES)/waterworks.json --store out/demo.db
	$(BIN)/roomwright grow --sheet $(EXAMPLES)/tonight.json --store out/demo.db \
		-o - -o out/floor.json -o out/floor.png

test: .venv/.dev
	$(BIN)/pytest -q -n auto --dist loadfile

lint: .venv/.dev node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent check

site: .venv/.dev node_modules
	$(BIN)/python tools/build_site.py out/site

sweep: .venv/.dev
	$(BIN)/python tools/sweep.py

speed: .venv/.dev
	$(BIN)/python benchmarks/speed.py

pictures: .venv/.dev
	$(BIN)/python tools/pictures.py
	$(BIN)/python tools/screenshots.py

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Roomwright needs Python 3.11 or later. Name one: make PYTHON=python3.12")'
	@# Debian leaves ensurepip out of its Python, so there pip is borrowed or the cure is named.
	@$(PYTHON) -m venv .venv 2>/dev/null >&2 \
		|| { $(PYTHON) -m venv --clear --without-pip .venv && $(PYTHON) -m pip --python $@ install -q pip; } \
		|| { rm -rf .venv; echo "This Python cannot make an environment. Install python3-venv." >&2; exit 1; }

.venv/.product: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q --only-binary :all: -e .
	touch $@

.venv/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q --only-binary :all: -e '.[dev]'
	touch $@

node_modules: package-lock.json
	npm ci --silent
	touch $@
