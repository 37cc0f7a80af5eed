# Every target sets up what it needs, under .venv/ and build/.
PYTHON ?= python3
BIN := .venv/bin
RUNTIME := build/runtime/RPI_PICO.uf2
STUBS := build/stubs
PYTEST := $(BIN)/pytest -n auto --dist worksteal

.PHONY: run test lint soak bench runtime

run: .venv/installed
	@$(BIN)/picomaze sim

test: lint runtime
	$(PYTEST)

lint: .venv/installed-dev $(STUBS)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --config-file firmware/mypy.ini

soak: .venv/installed-dev runtime
	$(PYTEST) -m soak -rP

bench: .venv/installed-dev runtime
	PYTHONPATH=tests $(BIN)/python -m bench

runtime: $(RUNTIME)

$(RUNTIME): | .venv/installed
	$(BIN)/python tools/fetch_runtime.py $@ || tools/build_runtime.sh $@

$(STUBS): | .venv/installed
	$(BIN)/pip install --quiet --target $@ micropython-rp2-stubs==1.25.0.post3

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	@touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/pip install --quiet --editable '.[dev]'
	@touch $@
