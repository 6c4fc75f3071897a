# The front door. Each goal first installs what it lacks: with apt if it can, and else from conda-forge.
# SETUP=conda asks for conda-forge, and SETUP=no installs nothing.
#
#   make demo        build what the main job needs, then generate and run tests for a sample project
#   make extras      add CBMC, Frama-C and SWI-Prolog, and the analyzers that use them or KLEE
#   make test        build, then run SeaCoral's own tests
#   make build       build the library, all the plugins and build/bin/seacoral
#   make install     build, then install under PREFIX
#   make deb         build, then make a Debian package in build/
#   make conda       make a conda package in build-conda/
#   make reference   write the API reference to build/reference/html
#   make lint        check format, and run clang-tidy and the script linters
#   make sanitize    run the C++ tests under ASan and UBSan; with SANITIZER=thread, the API's under TSan
#   make fuzz        fuzz SeaCoral's own parsers under ASan and UBSan, for FUZZ_SECONDS
#   make check-packages   try each way to install, and build each plugin against an installation
#   make clean       remove the build folders

JOBS ?= $(shell nproc)
# Many tests wait for a time limit or for one child, so one more than the cores keeps them busy.
TEST_JOBS ?= $(shell expr $(JOBS) + 1)
PREFIX ?= /usr/local
export SETUP ?= yes
export CLANG_VERSION := $(or $(CLANG_VERSION),$(file <cmake/clang-version))

# The folder exists only if set-up has made a conda environment.
CONDA_BIN := $(shell CLANG_VERSION=$(CLANG_VERSION) cmake/setup.sh --bin)
export PATH := $(CONDA_BIN):$(PATH)

# With these, checkouts in different folders share one compiler cache.
export CCACHE_BASEDIR := $(CURDIR)
export CCACHE_NOHASHDIR := 1

INSTALL_MISSING := $(if $(filter no,$(SETUP)),true,cmake/setup.sh)
CLANG := clang-$(CLANG_VERSION)
LLD := -fuse-ld=lld
CONFIGURE := cmake -S . -B build -G Ninja -DCMAKE_BUILD_TYPE=Release \
  -DCMAKE_C_COMPILER=$(CLANG) -DCMAKE_CXX_COMPILER=clang++-$(CLANG_VERSION) \
  -DCMAKE_C_COMPILER_LAUNCHER=ccache -DCMAKE_CXX_COMPILER_LAUNCHER=ccache \
  -DCMAKE_EXE_LINKER_FLAGS=$(LLD) -DCMAKE_SHARED_LINKER_FLAGS=$(LLD) \
  -DCMAKE_MODULE_LINKER_FLAGS=$(LLD) -DSEACORAL_CLANG_VERSION=$(CLANG_VERSION) --log-level=WARNING

SANITIZER ?= address
FUZZ_SECONDS ?= 300
SANITIZE_address := address,undefined,fuzzer-no-link
TARGET_address := lib/all plugins/all examples/all tests/all
TESTS_address := ^[a-z_]+\.[A-Za-z/]+\.[A-Z]
SANITIZE_thread := thread
TARGET_thread := api_test
TESTS_thread := ^api\.

CONFIGURE_SANITIZED = $(subst -B build,-B build-$(SANITIZER),$(CONFIGURE)) \
  -DSEACORAL_SANITIZE=$(SANITIZE_$(SANITIZER))

.PHONY: build core extras install deb conda reference check-packages demo test lint sanitize fuzz \
  clean configure configure-tests everything
.NOTPARALLEL:

build: configure
	cmake --build build --parallel $(JOBS) --target lib/all plugins/all bindings/c/all examples/all

core: configure
	cmake --build build --parallel $(JOBS) --target seacoral_core

extras: build
	@$(INSTALL_MISSING) extras
	build/bin/seacoral tools

install: build
	cmake --install build --prefix '$(PREFIX)'

deb: build
	@$(INSTALL_MISSING) deb
	cpack --config build/CPackConfig.cmake -B build

conda:
	@$(INSTALL_MISSING) conda
	SEACORAL_VERSION=$$(sed -n 's/^project(seacoral VERSION \([^ ]*\).*/\1/p' CMakeLists.txt) \
	  PATH="$(CONDA_BIN:/clang-$(CLANG_VERSION)/bin=)/rattler-build/bin:$$PATH" rattler-build build \
	  --recipe conda/recipe.yaml --output-dir build-conda --channel conda-forge

reference:
	@$(INSTALL_MISSING) reference
	mkdir -p build && REFERENCE_DIR=build/reference doxygen docs/Doxyfile

check-packages: everything
	SEACORAL=build/bin/seacoral PYTHONPATH=tests/end_to_end /usr/bin/python3 -B tests/install/packages.py
	SEACORAL=build/bin/seacoral PYTHONPATH=tests/end_to_end /usr/bin/python3 -B tests/install/plugins.py WholeKit

demo: core
	build/bin/seacoral --config examples/samples/modbus/seacoral.toml \
	  --workdir build/demo --output build/demo/out
	$(MAKE) -s -C build/demo/out check CC=gcc
	$(MAKE) -s -C build/demo/out findings CC=$(CLANG)
	@echo; echo 'SeaCoral works. To use it on your own code:'
	@echo '  export PATH="$(CURDIR)/build/bin:$$PATH$(if $(wildcard $(CONDA_BIN)),:$(CONDA_BIN))"'

test: everything
	ctest --test-dir build --parallel $(TEST_JOBS) --output-on-failure --no-tests=error

lint: everything
	@$(INSTALL_MISSING) lint
	.ci/lint

sanitize: configure-tests
	$(CONFIGURE_SANITIZED)
	cmake --build build-$(SANITIZER) --parallel $(JOBS) --target $(TARGET_$(SANITIZER))
	ctest --test-dir build-$(SANITIZER) --parallel $(JOBS) --output-on-failure --no-tests=error \
	  --tests-regex '$(TESTS_$(SANITIZER))'

fuzz: configure-tests
	$(CONFIGURE_SANITIZED)
	cmake --build build-address --parallel $(JOBS) --target parsers_fuzzer
	tests/trust/parsers/run.sh build-address/tests/parsers_fuzzer -max_total_time=$(FUZZ_SECONDS) \
	  -artifact_prefix=build-address/

clean:
	rm -rf build build-address build-thread build-conda

# A build folder that was made for another Clang starts afresh.
configure:
	@$(INSTALL_MISSING) build
	@clang=$$(command -v $(CLANG)); \
	if [ ! -f build/build.ninja ] || [ "$$clang" != "$$(cat build/compiler 2>/dev/null)" ]; then \
	  $(CONFIGURE) --fresh -DSEACORAL_TESTS=OFF && echo "$$clang" >build/compiler; \
	fi

configure-tests: configure
	@$(INSTALL_MISSING) test extras
	@grep -qx SEACORAL_TESTS:BOOL=ON build/CMakeCache.txt || cmake -B build -DSEACORAL_TESTS=ON

everything: configure-tests
	cmake --build build --parallel $(JOBS)
