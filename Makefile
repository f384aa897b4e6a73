# The everyday commands. CMake does the building, in build/.
JOBS ?= $(shell getconf _NPROCESSORS_ONLN 2>/dev/null || echo 2)
WINDOW ?= ON
MAKEFLAGS += --no-print-directory
BUILD = cmake --build build --parallel $(JOBS)
# These run on the demo world, whatever the environment says.
CLEAN_ENV = env $(foreach name,$(filter ACDREAM_%,$(.VARIABLES)),-u $(name))

.PHONY: all configure demo test bench format clean
.NOTPARALLEL:

all: configure
	@$(BUILD) --target programs

configure:
	@tools/install-packages build $(if $(filter ON,$(WINDOW)),window) $(GROUPS)
	@cmake -S . -B build -DACDREAM_WINDOW=$(WINDOW) $(CMAKE_FLAGS) --log-level=WARNING

demo: all
	@$(CLEAN_ENV) build/acdream walk data/demo/tour.txt --trace build/tour.csv
	@$(CLEAN_ENV) build/acdream replay build/tour.csv

test:
	@$(MAKE) configure GROUPS="test $(if $(filter ON,$(WINDOW)),window-test)"
	@$(BUILD)
	@$(CLEAN_ENV) ctest --test-dir build --parallel $(JOBS) --output-on-failure --no-tests=error

format:
	clang-format -i $$(git ls-files '*.c' '*.h' '*.cpp')

clean:
	rm -rf build build-*
