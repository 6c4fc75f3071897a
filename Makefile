# The front door. Each target installs the Debian packages that it lacks, unless SETUP=no.
#
#   make demo        build, then generate and run tests for a sample project
#   make test        build, then run SeaCoral's own tests
#   make build       build the library, the plugins and build/bin/seacoral
#   make install     build, then install under PREFIX
#   make deb         build, then make a Debian package in build/
#   make reference   write the API reference to build/reference/html
#   make lint        check format, and run clang-tidy and the script linters
#   make sanitize    run the C++ tests under ASan and UBSan; with SANITIZER=thread, the API's under TSan
#   make fuzz        fuzz SeaCoral's own parsers under ASan and UBSan, for FUZZ_SECONDS
#   make check-packages   try each way to install
#   make clean       remove the build folders

JOBS ?= $(shell nproc)
SETUP ?= yes
PREFIX ?= /usr/local

# With these, checkouts in different folders share one compiler cache.
export CCACHE_BASEDIR := $(CURDIR)
export CCACHE_NOHASHDIR := 1

INSTALL_MISSING := $(if $(filter no,$(SETUP)),true,cmake/setup.sh)
LLD := -fuse-ld=lld
CONFIGURE := cmake -S . -B build -G Ninja -DCMAKE_BUILD_TYPE=Release \
  -DCMAKE_C_COMPILER=/usr/bin/clang-19 -DCMAKE_CXX_COMPILER=/usr/bin/clang++-19 \
  -DCMAKE_C_COMPILER_LAUNCHER=ccache -DCMAKE_CXX_COMPILER_LAUNCHER=ccache \
  -DCMAKE_EXE_LINKER_FLAGS=$(LLD) -DCMAKE_SHARED_LINKER_FLAGS=$(LLD) \
  -DCMAKE_MODULE_LINKER_FLAGS=$(LLD)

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

.PHONY: sanitize fuzz build install deb reference check-packages demo test lint clean configure everything
.NOTPARALLEL:

build: configure
	cmake --build build --parallel $(JOBS) --target lib/all plugins/all bindings/c/all examples/all

install: build
	cmake --install build --prefix '$(PREFIX)'

deb: build
	cpack --config build/CPackConfig.cmake -B build

reference:
	@$(INSTALL_MISSING) test
	mkdir -p build && REFERENCE_DIR=build/reference doxygen docs/Doxyfile

check-packages: everything
	SEACORAL=build/bin/seacoral PYTHONPATH=tests/end_to_end /usr/bin/python3 -B tests/install/packages.py

demo: build
	build/bin/seacoral --config examples/samples/modbus/seacoral.toml \
	  --workdir build/demo --output build/demo/out
	$(MAKE) -C build/demo/out check CC=gcc
	$(MAKE) -C build/demo/out findings CC=clang-19

test: everything
	ctest --test-dir build --parallel $(JOBS) --output-on-failure --no-tests=error

lint: everything
	@$(INSTALL_MISSING) lint
	.ci/lint

sanitize: configure
	$(CONFIGURE_SANITIZED)
	cmake --build build-$(SANITIZER) --parallel $(JOBS) --target $(TARGET_$(SANITIZER))
	ctest --test-dir build-$(SANITIZER) --parallel $(JOBS) --output-on-failure --no-tests=error \
	  --tests-regex '$(TESTS_$(SANITIZER))'

fuzz: configure
	$(CONFIGURE_SANITIZED)
	cmake --build build-address --parallel $(JOBS) --target parsers_fuzzer
	tests/trust/parsers/run.sh build-address/tests/parsers_fuzzer -max_total_time=$(FUZZ_SECONDS) \
	  -artifact_prefix=build-address/

clean:
	rm -rf build build-address build-thread

configure:
	@$(INSTALL_MISSING) build test
	@[ -f build/build.ninja ] || $(CONFIGURE)

everything: configure
	cmake --build build --parallel $(JOBS)
