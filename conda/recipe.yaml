# `make conda` builds this with rattler-build.
context:
  version: ${{ env.get("SEACORAL_VERSION") }}
  clang: ${{ env.get("CLANG_VERSION") }}

package:
  name: seacoral
  version: ${{ version }}

source:
  path: ..
  # .gitignore counts only in a clone, not in an unpacked archive.
  filter:
    exclude: [build/**, build-*/**]

build:
  number: 0
  script:
    - export LDFLAGS="-fuse-ld=lld -Wl,-rpath,$PREFIX/lib"
    # The package runs the Clang that it links with, so that one compiles it too.
    - >
      cmake -S . -B build -G Ninja -DCMAKE_BUILD_TYPE=Release -DCMAKE_INSTALL_PREFIX="$PREFIX"
      -DCMAKE_C_COMPILER="$PREFIX/bin/clang" -DCMAKE_CXX_COMPILER="$PREFIX/bin/clang++"
      -DSEACORAL_CLANG_VERSION=${{ clang }} -DSEACORAL_CLANG_IN_PREFIX=ON -DSEACORAL_TESTS=OFF
    - cmake --build build --parallel "$CPU_COUNT"
    - cmake --install build

requirements:
  build:
    - cmake >=3.25
    - ninja
  host:
    - clangdev ${{ clang }}.*
    - clangxx ${{ clang }}.*
    - llvmdev ${{ clang }}.*
    - libclang-cpp ${{ clang }}.*
    - compiler-rt ${{ clang }}.*
    - lld ${{ clang }}.*
    - sysroot_${{ target_platform }} 2.34.*
    - gxx 14.*
    - libabseil
    - libprotobuf
    - libsqlite
    - libz3
    - pugixml
    - tomlplusplus
    - cli11
    - nlohmann_json
    - libboost-headers
  run:
    - ${{ pin_compatible("clangxx", upper_bound="x") }}
    - ${{ pin_compatible("libz3", upper_bound="x.x") }}
    - compiler-rt ${{ clang }}.*
    - lld ${{ clang }}.*
    - llvm-tools ${{ clang }}.*
    - sysroot_${{ target_platform }} 2.34.*
    - gxx 14.*
    - tomlplusplus
    - make

tests:
  - script:
      - seacoral --config "$PREFIX/share/doc/seacoral/examples/samples/modbus/seacoral.toml"
        --workdir work --output out
      - make -C out check

about:
  summary: Writes unit tests for C
  license: Apache-2.0
  license_file: LICENSE
