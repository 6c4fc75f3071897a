#include "lib/c/program/flag_kinds.h"

#include <fnmatch.h>

#include <algorithm>
#include <array>

#include "absl/strings/str_split.h"

namespace seacoral {
namespace {

// An -f or -m flag is listed without "no-", and stands for both forms.

constexpr absl::string_view kOutputAndDiagnostics =
    "-c -S -E -o* -x* -M* -W* -w -R* -g* -d[A-Z]* -dump* -v --verbose --version -### -help --help* "
    "-print* --print* -H -P -C -CC -Q* -pipe -time -pedantic* --pedantic* -save-* --save-* "
    "-aux-info -pass-exit-codes -emit-llvm -serialize-diagnostics* --serialize-diagnostics* "
    "-index-* --start-no-unused-arguments --end-no-unused-arguments -fsyntax-only -fdiagnostics-* "
    "-fcolor-diagnostics -fansi-escape-codes -fcaret-diagnostics* -fshow-* -fmessage-length* "
    "-fmax-errors* -ferror-limit* -f*-backtrace-limit* -ftabstop* -fanalyzer* -fdump-* -fopt-info* "
    "-ftime-* -f*mem-report* -fproc-stat-report* -fstack-usage -fcallgraph-info* -fverbose-asm "
    "-f*optimization-record* -fcrash-diagnostics* -freport-bug -fpermissive -fspell-checking* "
    "-ftrack-macro-expansion* -flarge-source-files -fcyclomatic-complexity -fdebug-* -fdwarf* "
    "-f*-debug* -fvar-tracking* -f*-prefix-map* -ffile-compilation-dir* -ffile-reproducible "
    "-frecord-* -fident -frandom-seed* -fworking-directory -fpch-* -fcanonical-system-headers "
    "-fchecking* -fmax-include-depth* -fextended-identifiers -finput-charset=[uU][tT][fF]*8 "
    "-fexec-charset=[uU][tT][fF]*8";

constexpr absl::string_view kLinkingAndToolchain =
    "-l* -L* -T* -u -u_* -z* -e -r -s -Xlinker -Xassembler -static* -shared* -rdynamic -pie "
    "-no-pie -nostd* -nostartfiles -nodefaultlibs -nolibc -specs* --specs* -B* --sysroot* "
    "-isysroot* --gcc-* --ld-path* -stdlib* -rtlib* --rtlib* -unwindlib* --unwindlib* "
    "-no-canonical-prefixes -canonical-prefixes -resource-dir* -*integrated-as -fintegrated-* "
    "-target --target* -arch -EL -EB -fuse-l* -fpic -fPIC -fpie -fPIE -fplt -fvisibility* "
    "-fsemantic-interposition -fdirect-access-external-data -ftls-model* -femulated-tls "
    "-ffunction-sections -fdata-sections -funique-* -faddrsig -flto* -f*lto-objects -fthinlto* "
    "-fsplit-* -fwhole-program* -fuse-init-array -fuse-cxa-atexit -fgnu-unique -fsection-anchors "
    "-fzero-initialized-in-bss -fmerge-* -fkeep-* -ftoplevel-reorder -fleading-underscore -fropi "
    "-frwpi";

constexpr absl::string_view kInstrumentation =
    "-p -pg --coverage -coverage -fsanitize* -fasan-* -fprofile* -fcs-profile* -fauto-profile* "
    "-ftest-coverage -fcoverage-* -fcondition-coverage -finstrument-* -fxray-* -fstack-* "
    "-fcf-protection* -fharden* -fzero-call-used-regs* -fpatchable-function-entry* -flive-* "
    "-fexceptions -fnon-call-exceptions -f*unwind-tables -frtti -fthreadsafe-statics -fcheck-new "
    "-ftrivial-auto-var-init* -fomit-frame-pointer -mfentry* -m*-mcount -mrecord-return "
    "-minstrument-return* "
    "-momit-leaf-frame-pointer -mindirect-branch* -mfunction-return* -mretpoline* -mharden-sls* "
    "-mspeculative-load-hardening -mlvi-* -mcet* -mmanual-endbr -mstack* -mbranch-protection*";

constexpr absl::string_view kTuning =
    "-O* --param* -mllvm -ftree-* -fipa-* -fira-* -flra-* -fgcse* -fgraphite* -f*loop* -f*sched* "
    "-f*inlin* -falign-* -funroll-* -f*vectorize* -f*-cost-model* -freorder-* -frerun-* -fcse-* "
    "-fssa-* -fif-conversion* -fbranch-* -fguess-branch-probability -fpeephole* -fdevirtualize* "
    "-foptimize-* -fshrink-wrap* -fisolate-* -f*-registers -fcall-* -ffixed-* -fcaller-saves "
    "-f*dce -f*dse* -fivopts -fweb -free -fvpt -ftracer -fjump-tables -fbit-tests -fthread-jumps "
    "-fcrossjumping -fdefer-pop -fdelayed-branch -fconserve-stack -fcode-hoisting -fcompare-elim "
    "-fcombine-stack-adjustments -fexpensive-optimizations -fforward-propagate -ffunction-cse "
    "-fauto-inc-dec -fpredictive-commoning -fstore-merging -fstdarg-opt -fstrength-reduce "
    "-fprintf-return-value -fvariable-expansion-in-unroller -flimit-function-alignment "
    "-fmin-function-alignment* -fallow-store-data-races -funit-at-a-time -fforce-addr -fregmove "
    "-ffold-* -flate-combine-instructions -funconstrained-commons -fglobal-isel "
    "-fzero-init-padding-bits* -fstrict-volatile-bitfields -freg-struct-return -fpcc-struct-return "
    "-ftrampolines "
    "-fopenmp-simd -ftrapping-math -fsignaling-nans -ffp-int-builtin-inexact -ffp-contract* "
    "-ffloat-store -fexcess-precision* -m64 -mtune* -mavx256-split-* -mprefer-* -mvzeroupper "
    "-mred-zone -mcmodel* -mlarge-data-threshold* -malign-* -m*stack-boundary* -mbranch-cost* "
    "-maccumulate-outgoing-args -mpush-args -minline-* -m*-strategy* -mmove-max* -mstore-max* "
    "-m8bit-idiv -mcld -mstv -mtls-* -mskip-rax-setup -mforce-* -mdirect-extern-access -mneeded "
    "-mdispatch-scheduler -msse2avx -mrelax* -mglibc -mmusl -mfpmath=sse -mhard-float -mieee-fp "
    "-m128bit-long-double -mlong-double-80 -mfp-ret-in-387 -mfancy-math-387 -moutline* -mfix-*";

// These are listed as they are written, since only one form of each matters.
constexpr absl::string_view kOtherFloatUnits =
    "-mfpmath=*387* -mfpmath=both -mno-sse -mno-sse2 -mno-80387 -msoft-float -mgeneral-regs-only "
    "-mpc32 -mpc64 -mdaz-ftz -mrecip*";
constexpr absl::string_view kFastMath =
    "-ffast-math -funsafe-math-optimizations -fassociative-math -freciprocal-math "
    "-ffinite-math-only -fno-signed-zeros -fno-honor-* -fapprox-func -ffp-model=fast";
constexpr absl::string_view kDefaults =
    "-fsigned-bitfields -fno-unsigned-bitfields -fno-single-precision-constant -fno-openmp";
constexpr absl::string_view kBeyondUs =
    "-funsigned-bitfields -fno-signed-bitfields -fopenmp* -fplugin* -fpass-plugin* -fmodule* "
    "-fpreprocessed -fdirectives-only -mlong-double-* -mabi=ms -mrtd -mregparm* -m16";

}  // namespace

bool MatchesAny(absl::string_view globs, const std::string& flag) {
  const auto each = absl::StrSplit(globs, ' ');
  return std::any_of(each.begin(), each.end(), [&](absl::string_view glob) {
    return fnmatch(std::string(glob).c_str(), flag.c_str(), 0) == 0;
  });
}

bool IsHarmless(const std::string& flag) {
  const std::string positive =
      MatchesAny("-[fm]no-*", flag) ? flag.substr(0, 2) + flag.substr(5) : flag;
  // These decide what code means, though their names are like the optimizer's.
  if (MatchesAny("-fgnu89-inline -fgnu-inline-asm -fbuiltin*", positive)) return false;
  return MatchesAny(kDefaults, flag) || MatchesAny(kOtherFloatUnits, flag) ||
         std::ranges::any_of(
             std::array{kOutputAndDiagnostics, kLinkingAndToolchain, kInstrumentation, kTuning},
             [&](absl::string_view globs) { return MatchesAny(globs, positive); });
}

bool CannotBeHonoured(const std::string& flag) { return MatchesAny(kBeyondUs, flag); }

bool LoosensFloats(const std::string& flag) {
  return MatchesAny(kOtherFloatUnits, flag) || MatchesAny(kFastMath, flag);
}

}  // namespace seacoral
