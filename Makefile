VERSION := 0.1.0
BUILD ?= build
# Debian's interpreter is the one that sees Debian's Python packages.
PYTHON ?= /usr/bin/python3
CFLAGS ?= -O2 -g
PREFIX ?= /usr/local

PACKAGES := glib-2.0 jansson yaml-0.1 libpng libisal libdeflate stb egl \
	lcms2 libexif libjpeg libtiff-4 libwebp libwebpdemux expat zlib
# Not linked: see src/load/paths/font_library.h.
LOADED_LATE := pangoft2
WARNINGS := -Wall -Wextra -Wshadow -Wformat=2 -Wvla -Wundef -Wwrite-strings -Wimplicit-fallthrough \
	-Wno-psabi $(if $(WERROR),-Werror)
C_WARNINGS := $(WARNINGS) -Wstrict-prototypes -Wmissing-prototypes
SYSTEM_INCLUDES := $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(PACKAGES) $(LOADED_LATE) OpenEXR))
# Fused multiply-adds would make a frame depend on the compiler's mood.
ARITHMETIC := -ffp-contract=off -fno-math-errno -fno-trapping-math
COMPILE_FLAGS := -std=c11 $(ARITHMETIC) -D_GNU_SOURCE \
	-DFULMEN_VERSION='"$(VERSION)"' -Isrc -I. -isystem $(BUILD)/glad/include $(SYSTEM_INCLUDES)
LIBRARIES := -Wl,--as-needed $(shell pkg-config --libs $(PACKAGES) OpenEXR) -lOpenEXRCore \
	-lassimp -lcsv -lpolyclipping -lstdc++ -ldl -lm -pthread

SOURCES := $(wildcard src/*/*.c src/*/*/*.c)
CXX_SOURCES := $(wildcard src/*/*/*.cpp)
EMBEDDED := $(sort $(wildcard shaders/*.* shaders/*/*.* scenes/*.* src/*/*/*.html))
NATIVE_SHADERS := $(patsubst shaders/%,$(BUILD)/native/%,$(wildcard shaders/*.h shaders/common/*.* \
	shaders/particles/*.h shaders/particles/*.glsl shaders/light/*.glsl \
	shaders/raster/record.glsl shaders/raster/write_*))
# All that decides what the program draws. Make sorts by bytes, whatever the locale.
HASHED := $(sort Makefile scripts/glsl-to-cpp.sh $(EMBEDDED) $(CXX_SOURCES) \
	$(wildcard src/*/*.[ch] src/*/*/*.[ch] src/*/*/*.hpp))
GLAD := $(BUILD)/glad/src/gl.c
LIBRARY_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(filter-out src/cli/%,$(SOURCES))) \
	$(CXX_SOURCES:%.cpp=$(BUILD)/%.o) $(BUILD)/embedded_files.o $(BUILD)/source_hash.o $(BUILD)/glad.o
CLI_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(filter src/cli/%,$(SOURCES)))
UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/test_*.c))

.PHONY: all bench png-bench test unit-programs unit-test program-test farm-test blender-test \
	driver-test sanitize install uninstall deb clean
.SECONDARY:
.DELETE_ON_ERROR:

all: $(BUILD)/fulmen

$(BUILD)/fulmen: $(CLI_OBJECTS) $(BUILD)/libfulmen.a
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBRARIES)

$(BUILD)/libfulmen.a: $(LIBRARY_OBJECTS)
	$(RM) $@
	$(AR) rcs $@ $^

$(BUILD)/%.o: %.c | $(GLAD)
	@mkdir -p $(@D)
	$(CC) $(COMPILE_FLAGS) $(C_WARNINGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

# gcc and clang both take C++ by its extension, so one CC and one CFLAGS serve the whole build.
$(BUILD)/%.o: %.cpp
	@mkdir -p $(@D)
	$(CC) -std=c++17 $(ARITHMETIC) -Isrc -isystem $(BUILD)/native $(SYSTEM_INCLUDES) $(WARNINGS) \
		$(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

$(BUILD)/src/render/particles/native.o: $(NATIVE_SHADERS)

$(BUILD)/native/%: shaders/% scripts/glsl-to-cpp.sh
	@mkdir -p $(@D)
	@scripts/glsl-to-cpp.sh $< > $@

$(GLAD):
	$(PYTHON) -m glad --quiet --reproducible --api gl:core=4.5 --extensions '' --out-path $(BUILD)/glad c

$(BUILD)/glad.o: $(GLAD)
	$(CC) $(COMPILE_FLAGS) $(CFLAGS) -c -o $@ $<

# The folders are listed so that a removed file is noticed too.
$(BUILD)/embedded_files.o: scripts/embed.sh $(EMBEDDED) $(sort $(dir $(EMBEDDED)))
	@mkdir -p $(@D)
	@scripts/embed.sh $(EMBEDDED) > $(@:.o=.c)
	$(CC) $(COMPILE_FLAGS) $(CFLAGS) -c -o $@ $(@:.o=.c)

$(BUILD)/source_hash.c: $(HASHED) $(filter-out ./,$(sort $(dir $(HASHED))))
	@mkdir -p $(@D)
	@sha256sum $(HASHED) | sha256sum | sed 's/\(\w*\).*/const char source_hash[] = "\1";/' > $@

$(BUILD)/source_hash.o: $(BUILD)/source_hash.c
	$(CC) $(CFLAGS) -c -o $@ $<

$(BUILD)/tests/unit/test_%: $(BUILD)/tests/unit/test_%.o $(BUILD)/libfulmen.a
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBRARIES) -lcmocka

$(BUILD)/tests/fuzz/fuzz_%: $(BUILD)/tests/fuzz/fuzz_%.o $(BUILD)/libfulmen.a
	$(CC) $(CFLAGS) $(LDFLAGS) -fsanitize=fuzzer -o $@ $^ $(LIBRARIES)

test: unit-test program-test

unit-programs: $(UNIT_TESTS)

unit-test: $(UNIT_TESTS)
	@set -e; for test in $^; do $$test; done

program-test: $(BUILD)/fulmen
	FULMEN=$(abspath $<) $(PYTHON) -m pytest -q -n auto tests/program

# Starts a Slurm of its own, and needs the packages of the group `ci`.
farm-test: $(BUILD)/fulmen
	FULMEN=$(abspath $<) PYTHONPATH=tests/program $(PYTHON) -m pytest -q tests/farm

# These two need the packages of the group `ci` too.
blender-test: $(BUILD)/fulmen
	FULMEN=$(abspath $<) PYTHONPATH=tests/program $(PYTHON) -m pytest -q tests/blender

driver-test: $(BUILD)/fulmen
	FULMEN=$(abspath $<) PYTHONPATH=tests/program $(PYTHON) -m pytest -q -n auto tests/drivers
	FULMEN=$(abspath $<) FULMEN_KERNELS=gl $(PYTHON) -m pytest -q -n auto \
		$(patsubst %,tests/program/%,rules test_motion.py test_spawning.py test_sprites.py)

SANITIZERS := -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
sanitize: export G_SLICE = always-malloc
sanitize: export ASAN_OPTIONS = allocator_may_return_null=1:exitcode=99
sanitize: export UBSAN_OPTIONS = print_stacktrace=1:exitcode=99
sanitize: export LSAN_OPTIONS = suppressions=$(abspath tests/driver-leaks.txt):print_suppressions=0
sanitize:
	$(MAKE) BUILD=$(BUILD)/sanitize CFLAGS='-O1 -g -fno-omit-frame-pointer $(SANITIZERS)' \
		LDFLAGS=tests/keep_driver_loaded.c test

# For clang-tidy and clangd, which read it as if run in its folder.
$(BUILD)/compile_flags.txt: Makefile | $(GLAD)
	printf '%s\n' -working-directory=$(CURDIR) $(COMPILE_FLAGS) > $@

# What the program prints about itself, by its place under share/.
DOCUMENTS := man/man1/fulmen.1 bash-completion/completions/fulmen zsh/site-functions/_fulmen \
	fish/vendor_completions.d/fulmen.fish
$(BUILD)/share/man/%: PRINT = manual
$(BUILD)/share/bash-completion/%: PRINT = completion bash
$(BUILD)/share/zsh/%: PRINT = completion zsh
$(BUILD)/share/fish/%: PRINT = completion fish
$(BUILD)/share/%: $(BUILD)/fulmen
	@mkdir -p $(@D)
	$< $(PRINT) > $@

all: $(DOCUMENTS:%=$(BUILD)/share/%)

install: all
	install -D $(BUILD)/fulmen "$(DESTDIR)$(PREFIX)/bin/fulmen"
	install -D scripts/slurm-render.sh "$(DESTDIR)$(PREFIX)/bin/fulmen-slurm"
	set -e; for file in $(DOCUMENTS); do \
		install -D -m 644 $(BUILD)/share/$$file "$(DESTDIR)$(PREFIX)/share/$$file"; done

uninstall:
	$(RM) $(foreach file,bin/fulmen bin/fulmen-slurm $(DOCUMENTS:%=share/%), \
		"$(DESTDIR)$(PREFIX)/$(file)")

deb: all
	$(RM) -r $(BUILD)/deb
	$(MAKE) install PREFIX=/usr DESTDIR=$(BUILD)/deb/debian/fulmen
	scripts/make-deb.sh $(BUILD)/deb $(VERSION) $(BUILD)

$(BUILD)/bench/context $(BUILD)/bench/png_deflate: %: %.o $(BUILD)/libfulmen.a
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBRARIES)

# See docs/performance.md.
bench: $(BUILD)/fulmen $(BUILD)/bench/context
	$(PYTHON) bench/scaling.py $^
	$(PYTHON) bench/race.py $<
	$(PYTHON) bench/race.py $< --blur
	$(PYTHON) bench/gas.py $<
	$(PYTHON) bench/collide.py $<
	$(PYTHON) bench/light.py $<

# See docs/measurements.md.
png-bench: $(BUILD)/fulmen $(BUILD)/bench/png_deflate
	$< render scenes/*.yaml -q --size 1920x1080 --frames 12,24 --skip-existing -o $(BUILD)/bench/frames/
	$(BUILD)/bench/png_deflate $(BUILD)/bench/frames/*.png

clean:
	$(RM) -r $(BUILD)

-include $(wildcard $(BUILD)/src/*/*.d $(BUILD)/src/*/*/*.d $(BUILD)/tests/*/*.d \
	$(BUILD)/bench/*.d)
