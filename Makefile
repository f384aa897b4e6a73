# The everyday commands. CMake does the building, in build/.
JOBS ?= $(shell getconf _NPROCESSORS_ONLN 2>/dev/null || echo 2)
WINDOW ?= ON
PREFIX ?= /usr/local
# The one that Debian's packages serve.
SYSTEM_PYTHON ?= /usr/bin/python3
MAKEFLAGS += --no-print-directory
BUILD = cmake --build build --parallel $(JOBS)
# These run on the demo world, whatever the environment says.
CLEAN_ENV = env $(foreach name,$(filter ACDREAM_%,$(.VARIABLES)),-u $(name))

.PHONY: all configure demo play server test install package check-packages wheels reference cross nuget test-csharp bench bench-python figures fuzz coverage format clean
.NOTPARALLEL:

all: configure
	@$(BUILD) --target programs

configure:
	@tools/install-packages build $(if $(filter ON,$(WINDOW)),window) $(GROUPS)
	@cmake -S . -B build -DACDREAM_WINDOW=$(WINDOW) $(CMAKE_FLAGS) --log-level=WARNING

demo: all
	@$(CLEAN_ENV) build/acdream walk data/demo/tour.txt --dat demo --trace build/tour.csv
	@$(CLEAN_ENV) build/acdream replay build/tour.csv --dat demo
ifeq ($(WINDOW),ON)
	@$(CLEAN_ENV) build/acdream play --dat demo --zoom 7 --screenshot build/demo.png > /dev/null
	@echo "a picture of the town is in build/demo.png"
endif

play: all
	@build/acdream play $(ARGS)

server:
	@$(MAKE) all GROUPS=test
	@$(BUILD) --target acdream-test-server
	@build/acdream-test-server $(ARGS)

test:
	@$(MAKE) configure GROUPS="test $(if $(filter ON,$(WINDOW)),window-test)"
	@$(BUILD)
	@$(CLEAN_ENV) ctest --test-dir build --parallel $(JOBS) --output-on-failure --no-tests=error

install: all
	@cmake --install build --prefix "$(PREFIX)"

# Leaves the Debian packages in build/.
package:
	@$(MAKE) all GROUPS=package
	@cpack --config build/CPackConfig.cmake

# Uses those packages, and a git URL of the last commit, from outside the checkout.
check-packages: package
	@$(CLEAN_ENV) tests/package/check-packages build
	@tools/install-packages python
	@$(CLEAN_ENV) $(SYSTEM_PYTHON) -B tests/python/install_test.py build/acdream

# Leaves Python wheels for this machine and for Windows in build/.
wheels:
	@$(MAKE) configure GROUPS="python cross"
	@$(BUILD) --target acdream_shared
	@JOBS=$(JOBS) tools/cross-build windows
	@for library in build/libacdream.so build-windows/acdream.dll; do \
	    ACDREAM_LIBRARY=$$PWD/$$library $(SYSTEM_PYTHON) -m pip wheel --no-index --no-build-isolation \
	        --wheel-dir build ./python || exit; done

# The references for C and Python, as web pages in build/reference.
reference:
	@tools/install-packages reference
	@tools/bindings/reference build/reference

# Builds for Windows and for ARM, and compares both with this machine. It takes minutes.
cross:
	@$(MAKE) all GROUPS="test window window-test cross"
	@$(BUILD) --target acdream-test-server
	@JOBS=$(JOBS) tools/cross-build windows aarch64
	@$(CLEAN_ENV) python3 -B tests/package/cross_test.py

# Leaves the NuGet package in build/nuget, with this machine's library and those of `make cross`.
nuget: all
	@csharp/pack

test-csharp:
	@$(MAKE) all GROUPS=test
	@$(BUILD) --target example_server acdream-test-server
	@$(CLEAN_ENV) tests/csharp/run

# PART=crowds runs only that part.
bench:
	@$(MAKE) configure GROUPS=bench
	@$(BUILD) --target bench_suite make_world soak
	@$(MAKE) build/retail-size/places.json
	@$(CLEAN_ENV) build/bench/bench_suite build/retail-size build/figures.tsv $(or $(SECONDS_EACH),1) $(PART)

bench-python: configure
	@$(BUILD) --target python_crowd
	@$(CLEAN_ENV) PYTHONPATH=python python3 -B bench/python_crowd.py build/bench/python_crowd

# make_world writes this file last.
build/retail-size/places.json: $(wildcard tests/worlds/*)
	@$(CLEAN_ENV) build/bench/make_world $(@D)

# Measures again, and rewrites the tables and the chart of docs/performance.md.
figures:
	@$(MAKE) bench PART="$(or $(PART),suite)"
	@python3 bench/report.py build/figures.tsv docs

# TARGETS="world traces" runs only those.
fuzz:
	@tools/install-packages build $(if $(filter ON,$(WINDOW)),window) test fuzz
	@WINDOW=$(WINDOW) tools/fuzz $(or $(MINUTES),10) $(TARGETS)

coverage:
	@tools/install-packages build test coverage
	@$(CLEAN_ENV) tools/coverage

format:
	clang-format -i $$(git ls-files '*.c' '*.h' '*.cpp')

clean:
	rm -rf build build-*
