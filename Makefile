POLICIES := $(notdir $(wildcard policies/*))
MODULES := $(POLICIES) deputy
PROBES := floor can-i
BUILT := target/modules/wasm32-wasip1/module
# The linker otherwise pads every call and address to five bytes, a tenth of a module.
MODULE_FLAGS := -C link-arg=--compress-relocations
TOOLS := target/debug/deputy-tools
# With --workspace, every step shares one build of wasmtime.
BUILD := cargo build --locked --workspace
TEST := cargo test --locked --workspace

.PHONY: demo test modules tools cli generate lint e2e-kwctl cluster-test bench soak fuzz push dist playground \
	playground-site playground-test

demo: modules
	@$(TOOLS) demo

test: modules cli
	$(TOOLS) generate --check
	$(TEST)

tools:
	$(BUILD) --bin deputy-tools

modules: tools
	WASM_RUSTFLAGS="$(MODULE_FLAGS)" scripts/wasm-cargo wasm32-wasip1 --locked --profile module --target-dir target/modules --bins \
		$(addprefix -p ,$(MODULES) deputy-probes)
	@mkdir -p dist target/probes
	@for name in $(POLICIES); do $(TOOLS) annotate $$name $(BUILT)/$$name.wasm dist/$$name.wasm || exit; done
	@$(TOOLS) annotate deputy $(BUILT)/deputy-module.wasm dist/deputy.wasm
	@for name in $(PROBES); do $(TOOLS) annotate $$name $(BUILT)/$$name.wasm target/probes/$$name.wasm || exit; done

cli:
	cargo build --locked --release -p deputy-cli

generate: tools
	$(TOOLS) generate
