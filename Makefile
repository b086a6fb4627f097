# Every target sets up what it needs in .venv. Python 3.10 or later and Rust must be installed.
PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin

export VIRTUAL_ENV := $(abspath $(VENV))
export PYO3_PYTHON := $(VIRTUAL_ENV)/bin/python
# Packages are installed uncompiled, so without a cache each new process would compile them again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo web docs test test-rust test-python test-game test-browser test-packages test-platforms debian-packages thorough fuzz pin lint lint-rust lint-python format bench strength weights build build-checked clean

demo: build
	$(BIN)/cardcore demo

web: build $(VENV)/web.installed
	$(BIN)/python examples/web_table

# Any warning, such as a broken link, fails the build.
docs: build-checked
	$(BIN)/sphinx-build --quiet --fail-on-warning --fresh-env --conf-dir docs/site \
		--doctree-dir target/doctrees . target/site

# Builds leave a core idle at times, so the installs and the other checks go on beside them.
test:
	$(MAKE) --jobs 3 --output-sync lint test-rust test-python docs

test-rust:
	cargo test --quiet --profile checked --workspace --exclude cardcore-bindings --exclude cardcore-train \
		-- --skip no_card_favours --skip random_deals_end

test-python: build-checked
	$(BIN)/pytest --quiet --numprocesses auto --dist worksteal

test-game: build-checked
	$(BIN)/pytest --quiet -k $(GAME) $(wildcard tests/test_$(GAME).py) \
		tests/test_conformance.py tests/test_reference.py tests/test_format_1.py tests/test_docs.py \
		tests/test_intervals.py

test-browser: debian-packages build-checked
	$(BIN)/pytest --quiet tests/in_chromium.py

# Three release builds, and a download of each extra.
test-packages: $(VENV)/build.installed $(VENV)/dev.installed
	$(BIN)/pytest --quiet tests/in_clean_environments.py

test-platforms: build-checked
	$(BIN)/pytest --quiet -rP tests/on_other_platforms.py

# Chromium and nginx. With the lock, a run started in the background is waited for, not repeated.
# nginx is only unpacked: once installed, it would serve port 80 to the network at every boot.
debian-packages: APT := $(if $(filter 0,$(shell id -u)),,sudo) env DEBIAN_FRONTEND=noninteractive apt-get -qq
debian-packages:
	flock Makefile sh -c 'command -v chromium && command -v chromedriver || { $(APT) update && \
		$(APT) install --no-install-recommends chromium chromium-driver; }' >/dev/null
	flock Makefile sh -c 'PATH=$$PATH:/usr/sbin:target/nginx/usr/sbin; command -v nginx || { \
		$(APT) update && mkdir -p target/nginx && cd target/nginx && rm -f *.deb && \
		apt-get -qq download nginx && dpkg-deb --extract nginx_*.deb .; }' >/dev/null

thorough: build-checked
	SOAK_DEALS=100000 cargo test --quiet --package cardcore-games --profile checked --test soak
	cargo test --quiet --package cardcore --profile checked --test shuffle
	PATIENCE_POSITIONS=2000 cargo test --quiet --package cardcore-games --profile checked --lib patience
	$(BIN)/pytest --quiet --numprocesses auto --dist worksteal --thorough

# Ten minutes for each parser. `make fuzz PARSERS=pbn FUZZ_SECONDS=60` is a short run of one.
PARSERS ?= cards moves saved pbn lin constraints travellers networks systems
FUZZ_SECONDS ?= 600
fuzz: build-checked $(VENV)/fuzz.installed
	for parser in $(PARSERS); do $(BIN)/python fuzz $$parser --seconds $(FUZZ_SECONDS) || exit; done
	@! find target/fuzz -path '*/faults/*' | grep .

pin: build-checked
	$(BIN)/python tests/public_names.py
	$(BIN)/python tests/format_1.py
	$(BIN)/python tests/typed_games.py

lint: lint-python lint-rust

lint-rust: | $(VENV)/pip.installed
	cargo fmt --check
	cargo clippy --quiet --workspace --all-targets -- --deny warnings

lint-python: build-checked
	$(BIN)/ruff format --check
	$(BIN)/ruff check
	$(BIN)/mypy
	$(BIN)/python -m mypy.stubtest cardcore._core --allowlist tests/stubtest_allowlist.txt

format: $(VENV)/dev.installed
	cargo fmt
	$(BIN)/ruff check --fix --quiet --select I
	$(BIN)/ruff format

bench: build $(VENV)/dev.installed $(VENV)/bench.installed
	$(BIN)/pytest benches --quiet --benchmark-columns=min,median,rounds --benchmark-sort=name
	$(BIN)/python benches/figures.py
	$(BIN)/python benches/chart.py

strength: build $(VENV)/dev.installed $(VENV)/bench.installed
	$(BIN)/python benches/matches.py
	$(BIN)/python benches/strength.py
	$(BIN)/python benches/levels.py
	$(BIN)/python benches/bridge_strength.py
	$(BIN)/python benches/patience_strength.py
	$(BIN)/python benches/reviews.py
	$(BIN)/python benches/endings.py
	$(BIN)/python benches/figures.py
	$(BIN)/python benches/chart.py

# It goes on from where it was stopped.
ifneq ($(filter klondike spider,$(GAME)),)
weights:
	cargo run --quiet --release --package cardcore-train --bin train_patience -- $(GAME)
else ifeq ($(GAME),bridge)
weights: build
	$(BIN)/python training/bridge_tables.py target/bridge_tables.csv
	cargo run --quiet --release --package cardcore-train --bin train_bridge -- \
		target/bridge_tables.csv rust/bridge/weights.safetensors 800000
else
weights: build
	$(BIN)/python training/recipes.py $(GAME)
endif

# The same release build that `pip install .` makes.
build: $(VENV)/build.installed
	PIP_QUIET=1 $(BIN)/maturin develop --release --group build

build-checked: $(VENV)/dev.installed
	PIP_QUIET=1 $(BIN)/maturin develop --profile checked --group build

$(VENV)/%.installed: pyproject.toml | $(VENV)/pip.installed
	$(BIN)/python -m pip install --quiet --no-compile --group $*
	touch $@

# Dependency groups need pip 25.1.
$(VENV)/pip.installed:
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet "pip>=25.1"
	touch $@

clean:
	rm -rf $(VENV) target python/cardcore/*.so
