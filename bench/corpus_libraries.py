"""Debian 12 source packages of stateful C libraries that ship tests of their own."""

import shutil
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Library:
    """Paths are relative to the unpacked tree, where the shell commands also run."""
    package: str
    sources: list[str]  # Globs.
    flags: list[str]
    prepare: str
    own_tests: str  # Builds the current sources, and fails if one of the authors' tests does.
    is_reported: bool  # The other half is for tuning.
    excluded: list[str] = field(default_factory=list)  # Sources that are linked but not subjects.


# ccache goes by content, so unlike make it notices a source restored with its old time stamp.
COMPILER = "ccache gcc" if shutil.which("ccache") else "gcc"


def describe(package: str, sources: str, flags: str, tests: str, *, is_reported: bool,
             prepare: str = "", excluded: str = "", build: str = "") -> Library:
    """`build` puts the objects for `tests` in own/lib; by default it compiles each source."""
    own_tests = f"""set -e
        compile() {{ {COMPILER} -O0 -w -fPIC {flags} -c "$1" -o "$2"; }}
        objects() {{ for c; do name=${{c##*/}}; compile "$c" "own/lib/${{name%.c}}.o"; done; }}
        program() {{ compile "$1" own/test.o; shift; gcc own/lib/*.o own/test.o "$@" -o own/test; }}
        mkdir -p own/lib
        {build or f"objects {sources}"}
        {tests}"""
    return Library(package, sources.split(), flags.split(), prepare, own_tests, is_reported,
                   excluded.split())


# These are libtommath's storage, arithmetic, bit operations and radix conversion, with all that
# they call.
TOMMATH = """cutoffs mp_2expt mp_abs mp_add mp_add_d mp_and mp_clamp mp_clear mp_clear_multi mp_cmp
    mp_cmp_d mp_cmp_mag mp_cnt_lsb mp_complement mp_copy mp_count_bits mp_decr mp_div mp_div_2
    mp_div_2d mp_div_3 mp_div_d mp_exch mp_grow mp_incr mp_init mp_init_copy mp_init_multi
    mp_init_size mp_lshd mp_mod mp_mod_2d mp_mul mp_mul_2 mp_mul_2d mp_mul_d mp_neg mp_or
    mp_radix_size mp_radix_smap mp_read_radix mp_rshd mp_set mp_signed_rsh mp_sqr mp_sqrt mp_sub
    mp_sub_d mp_to_radix mp_xor mp_zero s_mp_add s_mp_balance_mul s_mp_karatsuba_mul
    s_mp_karatsuba_sqr s_mp_mul_digs s_mp_mul_digs_fast s_mp_reverse s_mp_sqr s_mp_sqr_fast
    s_mp_sub s_mp_toom_mul s_mp_toom_sqr"""

LIBRARIES: dict[str, Library] = {library.package: library for library in [
    describe("libcsv", "libcsv.c", "-I.", "program test_csv.c; own/test", is_reported=False),
    # Each of cJSON's 21 unit tests includes cJSON.c. They are compiled against a fixed copy, so
    # that they stay cached, and the linker prefers the current definitions, which come first.
    describe("cjson", "cJSON.c cJSON_Utils.c", "-I. -DENABLE_LOCALES", is_reported=False,
             prepare="mkdir fixed && cp -r tests *.h fixed && "
                     "sed 's/^static //' cJSON.c > fixed/cJSON.c",
             build="sed 's/^static //' cJSON.c > own/cJSON.c; "
                   "objects own/cJSON.c cJSON_Utils.c tests/unity/src/unity.c",
             tests="""for test in test.c $(grep -l UNITY_BEGIN fixed/tests/*.c); do
                          program $test -lm -z muldefs; (cd tests; ../own/test)
                      done"""),
    # libyaml's conformance suite is not in the package, so only its reader is really tested.
    describe("libyaml", "src/*.c", "-I. -Iinclude -DHAVE_CONFIG_H", is_reported=False,
             prepare="sed 's/@.*MAJOR@/0/; s/@.*MINOR@/2/; s/@.*PATCH@/5/; s/@.*STRING@/0.2.5/' "
                     "cmake/config.h.in > config.h",
             tests="for test in tests/test-*.c; do program $test; own/test; done"),
    # A fixed seed makes the verdict repeatable. The three tests that are dropped take most of the
    # time, and are aimed at functions outside the subset.
    describe("libtommath", " ".join(f"bn_{name}.c" for name in TOMMATH.split()), "-I.",
             is_reported=False, excluded="bn_cutoffs.c bn_mp_radix_smap.c",
             prepare=r"sed -i -E 's/time\(NULL\)/1/; "
                     r"/T1\(mp_(montgomery_reduce|prime_is_prime|root_u32),/d' demo/test.c",
             build="cat bn_*.c > own/whole.c; objects own/whole.c demo/shared.c",
             tests="program demo/test.c; own/test"),
    describe("http-parser", "http_parser.c", "-I.", "program test.c; own/test", is_reported=True),
    describe("jansson", "src/*.c", "-Isrc -DHAVE_STDINT_H -DHAVE_UNISTD_H", is_reported=True,
             prepare="cd src && touch jansson_private_config.h && "
                     "sed 's/@json_inline@/inline/; s/@json_have_.*@/1/' "
                     "jansson_config.h.in > jansson_config.h",
             tests="""for test in test/suites/api/*.c; do program $test -lm; own/test; done
                      program test/bin/json_process.c -lm
                      for test in test/suites/*/*/; do own/test $test; done
                      for test in test/suites/valid/*/ test/suites/invalid/*/; do
                          [ -e $test/nostrip ] || own/test --strip $test
                      done"""),
    # cmark's pathological tests are left out, since their script reports only time-outs.
    describe("cmark", "src/[!m]*.c src/man.c", "-Isrc", is_reported=True, excluded="src/scanners.c",
             prepare="cd src && sed 's/#cmakedefine/#define/' config.h.in > config.h && "
                     "echo '#define CMARK_EXPORT' > cmark_export.h && "
                     "sed -E 's/@[A-Z_]*MAJOR@/0/; s/@[A-Z_]*MINOR@/30/; s/@[A-Z_]*PATCH@/2/' "
                     "cmark_version.h.in > cmark_version.h",
             tests="""compile api_test/harness.c own/harness.o
                      compile api_test/cplusplus.cpp own/cplusplus.o
                      program api_test/main.c own/harness.o own/cplusplus.o -lstdc++; own/test
                      program src/main.c; gcc -shared own/lib/*.o -o own/libcmark.so
                      spec="python3 test/spec_tests.py --no-normalize --spec"
                      $spec test/spec.txt --library-dir own
                      $spec test/regression.txt --program own/test
                      $spec test/smart_punct.txt --program "own/test --smart"
                      python3 test/roundtrip_tests.py --spec test/spec.txt --library-dir own
                      python3 test/entity_tests.py --library-dir own"""),
]}


def download(package: str, downloads: Path) -> Path:
    """Returns the .dsc file of the package, which is NAME or NAME=VERSION."""
    kept = downloads / package
    if not kept.exists():
        # A failed download leaves some of its files, which must not pass for the whole package.
        partial = downloads / f"{package}.partial"
        partial.mkdir(parents=True, exist_ok=True)
        command = ["apt-get", "source", "--download-only", "--only-source", package]
        result = subprocess.run(command, cwd=partial, capture_output=True, text=True)
        if result.returncode != 0:
            sys.exit(f"{result.stderr}cannot download {package}; deb-src must be on in apt's "
                     "sources, followed by apt-get update")
        partial.rename(kept)
    return max(kept.glob("*.dsc"))


def unpack_package(package: str, folder: Path) -> None:
    """Replaces `folder` with a fresh tree, with Debian's patches applied."""
    description = download(package, folder.parent / "downloads")
    if folder.exists():
        shutil.rmtree(folder)
    # apt has checked the download, and dpkg-source would warn that it lacks the uploader's key.
    result = subprocess.run(["dpkg-source", "--no-copy", "-x", description, folder],
                            capture_output=True, text=True)
    if result.returncode != 0:
        sys.exit(f"{result.stderr}cannot unpack {description}")


def sources_of(library: Library, folder: Path) -> list[str]:
    """The excluded ones too."""
    return sorted(str(path.relative_to(folder))
                  for pattern in library.sources for path in folder.glob(pattern))


def arguments_for(library: Library, folder: Path) -> list[str]:
    """SeaCoral's, when it runs in the unpacked tree."""
    sources = sources_of(library, folder)
    subjects = ",".join(name for name in sources if name not in library.excluded)
    return [*sources, *library.flags, "--entrypoint", subjects, "--output", "out"]


def unpack(library: Library, folder: Path) -> None:
    unpack_package(library.package, folder)
    subprocess.run(library.prepare, shell=True, cwd=folder, check=True)
