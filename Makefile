VERSION := $(shell sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
TAG ?= v$(VERSION)
POLICIES := $(notdir $(wildcard policies/*))
BROWSERS ?= chromium firefox
PROBES := floor can-i
MODULE_PACKAGES := $(addprefix -p ,$(POLICIES) deputy deputy-probes)
BUILT := target/modules/wasm32-wasip1/module
# The linker otherwise pads every call and address to five bytes, a tenth of a module.
MODULE_FLAGS := -C link-arg=--compress-relocations
# Panic messages hold the path of each dependency. The shell looks, since a first build makes the folder.
MODULE_FLAGS += $$(printf -- '--remap-path-prefix=%s/= ' "$${CARGO_HOME:-$$HOME/.cargo}"/registry/src/*)
TOOLS := target/debug/deputy-tools
ANNOTATE := target/debug/deputy-annotate
# With --workspace, every step shares one build of wasmtime.
BUILD := cargo build --locked --workspace
TEST := cargo test --locked --workspace

# Where scripts/install-tools puts its programs.
export PATH := $(PATH):$(CURDIR)/.tools/bin

.PHONY: demo test modules tools cli debug-cli generate lint e2e-kwctl cluster-test stack-test bench soak fuzz push dist \
	release release-test playground playground-site playground-test

demo: modules tools
	@$(TOOLS) demo

test: modules tools debug-cli
	$(TOOLS) generate --check
	$(TEST) --lib --tests

modules:
	cargo build --locked -p deputy-annotate
	TARGET_RUSTFLAGS="$(MODULE_FLAGS)" scripts/cross-cargo build wasm32-wasip1 --locked --profile module \
		--target-dir target/modules --bins $(MODULE_PACKAGES)
	@mkdir -p dist target/probes
	@for name in $(POLICIES); do \
		$(ANNOTATE) policies/$$name/metadata.yml policies/$$name/README.md $(BUILT)/$$name.wasm dist/$$name.wasm || exit; done
	@$(ANNOTATE) metadata.yml docs/settings.md $(BUILT)/deputy-module.wasm dist/deputy.wasm
	@for name in $(PROBES); do \
		$(ANNOTATE) dev/probes/metadata.yml /dev/null $(BUILT)/$$name.wasm target/probes/$$name.wasm || exit; done

tools:
	$(BUILD) --bin deputy-tools

cli:
	cargo build --locked --release -p deputy-cli

debug-cli:
	$(BUILD) --bin deputy

generate: tools
	$(TOOLS) generate

lint: playground-site
	scripts/install-tools actionlint cargo-deny go helm shellcheck
	cargo fmt --all --check
	rustfmt --edition 2024 --check operators/*/kinds.rs
	cargo fmt --manifest-path fuzz/Cargo.toml --check
	cargo clippy --locked --workspace --all-targets -- -D warnings
	cargo clippy --locked --manifest-path fuzz/Cargo.toml --target-dir target -- -D warnings
	scripts/cross-cargo clippy wasm32-wasip1 --locked --profile module --target-dir target/modules \
		-p deputy-guest -p deputy-probes -- -D warnings
	cargo deny --locked --workspace check licenses sources bans
	shellcheck scripts/* .ci/run
	actionlint
	test -z "$$(gofmt -l dev/properties/go)" && go vet dev/properties/go/main.go
	helm lint --quiet chart --values e2e-tests/released/1/values-everything.yaml --set registry=registry.example.com/deputy
	cd playground && npm run lint

e2e-kwctl: modules
	$(TEST) --test cases -- --ignored kwctl::

cluster-test: modules debug-cli
	scripts/install-tools etcd kube-apiserver kube-controller-manager kubectl helm oras docker-registry openssl go
	$(TEST) --test addresses --test resolver --test kubectl --test chart --test docs --test learned --test presets --test recorded --test released -- --ignored --nocapture
	$(TEST) --test cluster -- --ignored --show-output --test-threads=2 --skip release:: --skip on_policy_server
	@if command -v policy-server >/dev/null; then $(TEST) --test cluster -- --ignored --nocapture --test-threads=1 on_policy_server; \
	else echo "SKIPPED: policy-server is not on PATH, so no policy was enforced on a cluster"; fi

stack-test: modules debug-cli
	scripts/install-tools etcd kube-apiserver kube-controller-manager kubectl helm oras docker-registry openssl bwrap ip
	$(TEST) --test stack --no-run
	scripts/isolated $(TEST) --offline --test stack -- $(ONLY)

bench: modules cli
	$(BUILD) --bin deputy-bench
	@target/debug/deputy-bench $(PARTS)

soak:
	$(MAKE) bench PARTS=soak

fuzz:
	scripts/fuzz

push: modules
	@scripts/push "$(REGISTRY)" "$(TAG)"

dist: cli
	scripts/archive $(VERSION) $$(uname -m) dist

release: modules cli
	scripts/release $(VERSION) "$(REGISTRY)" "$(DOWNLOADS)"

release-test: modules debug-cli
	scripts/install-tools etcd kube-apiserver kubectl helm oras docker-registry openssl curl cosign crane qemu-aarch64
	$(TEST) --test cluster -- --ignored --nocapture release::

playground/node_modules: playground/package-lock.json
	scripts/install-tools npm
	cd playground && npm ci --no-audit --no-fund && touch node_modules

playground-site: playground/node_modules
	scripts/cross-cargo build wasm32-unknown-unknown --locked --profile page --target-dir target/modules -p deputy-playground
	$(BUILD) --bin deputy-bindgen
	target/debug/deputy-bindgen target/modules/wasm32-unknown-unknown/page/deputy_playground.wasm playground/generated
	cd playground && npm run build

playground: playground-site
	cd playground && npm run serve

playground-test: playground-site modules tools debug-cli
	scripts/install-tools $(BROWSERS:firefox=firefox-esr)
	cd playground && for browser in $(BROWSERS); do BROWSER=$$browser npm test || exit; done
