# The front door to the CMake build. docs/building.md describes each target.
PREFIX ?= /usr/local
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)

CLIENT := $(firstword $(foreach name,micromamba mamba conda,$(shell command -v $(name) >/dev/null && echo $(name))))
ifneq ($(CLIENT)$(wildcard .env/build/environment.yml),)
export PATH := $(CURDIR)/.env/build/bin:$(CURDIR)/.env/lint/bin:$(PATH)
BUILD_TOOLS := .env/build/environment.yml .env/driver/environment.yml .env/rays/environment.yml .env/web/environment.yml
LINT_TOOLS := .env/lint/environment.yml
CONFIGURE := -DCMAKE_PREFIX_PATH="$(CURDIR)/.env/build" -DBURIN_BUNDLE_FROM="$(CURDIR)/.env/build" \
             -DBURIN_DRIVER_FROM="$(CURDIR)/.env/driver" -DBURIN_RAYS_FROM="$(CURDIR)/.env/rays"
else
# Another compiler's new warning should not stop a user's build.
CONFIGURE := -DBURIN_WERROR=OFF
NEED := @scripts/system-packages.sh
# The library of a module may have been installed since the last time.
RESCAN := @cmake -B build --log-level=WARNING
endif
BUILD = cmake --build $(1) --parallel $(JOBS)
CTEST = ctest --test-dir $(1) --parallel $(JOBS) --output-on-failure --no-tests=error

.PHONY: all demo demo-picture gallery effects tables media test bench lint format install clean build-packages test-packages
.NOTPARALLEL:

all: build/build.ninja
	$(RESCAN)
	$(call BUILD,build) --target burin

demo: build/build.ninja
	$(call BUILD,build) --target burin generate
	@mkdir -p build/demo
	build/generate knot 1000000 build/demo/knot.glb
	build/burin build build/demo/knot.glb
	build/burin audit build/demo/knot.lod.glb --source build/demo/knot.glb
	build/burin info build/demo/knot.lod.glb
	@if [ -x build/burin-studio ]; then $(MAKE) --no-print-directory demo-picture; else echo "No picture: it needs sketches"; fi

demo-picture:
	build/burin render build/demo/knot.lod.glb -o build/demo/knot.png
	$(if $(DISPLAY)$(WAYLAND_DISPLAY),build/burin view build/demo/knot.lod.glb)

gallery: all
	$(call BUILD,build) --target contact_sheet
	scripts/gallery.sh 2d docs/gallery.png
	scripts/gallery.sh effects docs/gallery-effects.png
	build/generate knot 200000 build/knot.lod.glb
	scripts/gallery.sh 3d docs/gallery-3d.png
	scripts/gallery.sh traced docs/gallery-traced.png
	scripts/gallery.sh geometry docs/gallery-geometry.png
	scripts/gallery.sh color docs/gallery-color.png
	scripts/gallery.sh physics docs/gallery-physics.png

effects: all
	$(call BUILD,build) --target catalog
	build/catalog header > build/effects.h && mv build/effects.h include/burin/sketch/effects.h
	build/catalog manual > docs/catalog.md
	$(call BUILD,build) --target effects_sheet
	build/effects_sheet docs/catalog.png

tables: build/build.ninja
	$(call BUILD,build) --target light_tables
	build/light_tables > build/tables.inc && mv build/tables.inc src/draw/space/light/tables.inc

media: all
	@mkdir -p build/media
	for sketch in examples/2d/*.c; do \
	    both="build/burin export $$sketch --frame 240 --size 720x -o build/media/$$(basename $$sketch .c)"; \
	    $$both.png && $$both.mp4 --seconds 4 --megabits 6 || exit; \
	done

test: test-packages build/build.ninja build/sanitize/build.ninja tests/validator/node_modules tests/node_modules
	cmake -B build --log-level=WARNING
	$(call BUILD,build)
	$(call CTEST,build) --label-exclude driver
	$(call BUILD,build/sanitize)
	$(call CTEST,build/sanitize)

bench: build/build.ninja bench/draw/node_modules
	$(call BUILD,build) --target bench
	@if [ -x build/bench_peer ]; then build/bench_peer $(FILES); else echo "bench_peer skipped: it needs meshoptimizer 1.0"; fi
	$(if $(FILES),,build/bench_scale)
	$(if $(FILES),,build/bench_stream)
	$(if $(FILES),,@if [ -x build/bench_draw ]; then build/bench_draw; else echo "bench_draw skipped: it needs sketches and Cairo"; fi)
	$(if $(FILES),,@if [ -x build/bench_effects ]; then build/bench_effects; fi)
	$(if $(FILES),,@if [ -x build/bench_space ]; then build/bench_space; fi)
	$(if $(FILES),,@if [ -x build/bench_paths ]; then build/bench_paths; fi)
	$(if $(FILES),,@if [ -x build/bench_toolbox ]; then build/bench_toolbox; fi)
	$(if $(FILES),,@if [ -x build/bench_physics ]; then build/bench_physics; fi)
	$(if $(FILES),,-bench/reload.mjs build)

lint: build/build.ninja $(LINT_TOOLS) web/node_modules
	$(call BUILD,build) --target build.ninja generated
	scripts/lint.sh $(JOBS)

format: $(LINT_TOOLS)
	git ls-files -z '*.c' '*.cpp' '*.h' | xargs -0 clang-format -i
	git ls-files -z '*.mjs' '*.js' '*.css' | xargs -0 biome check --write --config-path=.ci/biome.json

install: build/build.ninja
	$(RESCAN)
	$(call BUILD,build) --target burin burin_shared
	cmake --install build --prefix "$(abspath $(PREFIX))"

clean:
	rm -rf build

build/sanitize/build.ninja: CONFIGURE += -DBURIN_SANITIZE=ON
build/build.ninja build/sanitize/build.ninja: $(BUILD_TOOLS) | build-packages
	@rm -f $(@D)/CMakeCache.txt
	cmake -G Ninja -B $(@D) $(CONFIGURE) --log-level=WARNING

build-packages test-packages:
	$(if $(NEED),$(NEED) $(@:-packages=))

.env/build/environment.yml: environment.yml
.env/driver/environment.yml: driver-environment.yml
.env/rays/environment.yml: rays-environment.yml
.env/web/environment.yml: web-environment.yml
.env/lint/environment.yml: .ci/lint-environment.yml
.env/build/environment.yml .env/driver/environment.yml .env/rays/environment.yml .env/web/environment.yml \
.env/lint/environment.yml:
	@scripts/environment.sh "$(CLIENT)" $^ $(@D)

%/node_modules: %/package.json
	cd $(@D) && npm install --no-package-lock --no-audit --no-fund --ignore-scripts
	@touch $@
