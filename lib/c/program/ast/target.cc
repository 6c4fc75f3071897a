#include "lib/c/program/ast/target.h"

#include <algorithm>
#include <climits>
#include <filesystem>
#include <memory>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "clang/Basic/Diagnostic.h"
#include "clang/Basic/DiagnosticOptions.h"
#include "clang/Basic/TargetInfo.h"
#include "lib/c/program/ast/invocation.h"
#include "lib/c/program/flag_kinds.h"
#include "llvm/Support/Regex.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"
#include "seacoral/model/target.h"

namespace seacoral {
namespace {

using llvm::Triple;
using Words = std::vector<std::string>;

// The name of a compiler that takes gcc's flags: what it builds for, and which one it is.
constexpr char kCompilerName[] =
    "^((.*)-)?(gcc|g\\+\\+|cc|c\\+\\+|c[189][179]|mpicc|clang|clang\\+\\+|armclang|ic[cx]|tcc)"
    "(-[0-9.]+)?(-posix|-win32|-fast|-lto)?(\\.exe)?$";
constexpr char kHostWrappers[] = "musl afl hfuzz ccache llvm";

// They choose a processor or an ABI, and so the sizes of types and the predefined macros.
constexpr char kMachineFlags[] =
    "-m32 -m64 -mx32 -mcpu=* -mmcu=* -march=* -mabi=* -mfpu=* -mfloat-abi=* -mthumb -marm -mcmse "
    "-m*-endian -EB -EL -mdouble=* -m*-float -m*unaligned-access";
// They change sizes or layouts in ways that Clang cannot be asked about.
constexpr char kOpaqueFlags[] =
    "-mint[0-9]* -mshort -mlarge -mlong32 -mlong64 -mbig -m*bit-doubles -mstructure-size-boundary* "
    "-mabi=apcs-gnu -mabi=atpcs -malign-double -malign-int";

bool Has(const Words& flags, absl::string_view globs) {
  return std::ranges::any_of(flags, [&](const auto& flag) { return MatchesAny(globs, flag); });
}

// Empty if nothing names one.
std::string NamedTarget(std::string name, const Words& flags, const Triple& host) {
  for (size_t i = 0; i < flags.size(); ++i) {
    if (flags[i].starts_with("--target=")) name = llvm::StringRef(flags[i]).split('=').second;
    if (flags[i] == "-target" && i + 1 < flags.size()) name = flags[i + 1];
  }
  if (!name.empty()) return name;
  if (Has(flags, "-mthumb -mcpu=cortex-[mr]*")) return "arm-none-eabi";
  if (Has(flags, "-mmcu=msp*")) return "msp430";
  if (Has(flags, "-mmcu=*")) return "avr";
  return Has(flags, "-m32 -mx32") ? host.str() : "";
}

// Null if Clang does not know the machine.
llvm::IntrusiveRefCntPtr<clang::TargetInfo> AskClang(const Words& flags) {
  clang::IgnoringDiagConsumer silence;
  const auto invocation = MakeInvocation("/dev/null", flags, silence);
  if (invocation == nullptr) return nullptr;
  clang::DiagnosticsEngine silent(llvm::makeIntrusiveRefCnt<clang::DiagnosticIDs>(),
                                  llvm::makeIntrusiveRefCnt<clang::DiagnosticOptions>(), &silence,
                                  /*ShouldOwnClient=*/false);
  const llvm::IntrusiveRefCntPtr<clang::TargetInfo> facts = clang::TargetInfo::CreateTargetInfo(
      silent, std::make_shared<clang::TargetOptions>(invocation->getTargetOpts()));
  if (facts != nullptr) facts->adjust(silent, invocation->getLangOpts());
  return facts;
}

// Clang has no Xtensa, whose types are those of 32-bit RISC-V.
Words ClangFlagsFor(const Triple& triple, const Words& flags) {
  if (triple.getArch() == Triple::xtensa) {
    return {"--target=riscv32-unknown-elf", "-U__riscv", "-D__XTENSA__", "-D__xtensa__"};
  }
  Words chosen = {"--target=" + triple.str()};
  std::ranges::copy_if(flags, std::back_inserter(chosen),
                       [](const std::string& flag) { return MatchesAny(kMachineFlags, flag); });
  // gcc knows more parts than Clang does, and the family alone fixes the types.
  if (AskClang(chosen) == nullptr) {
    std::erase_if(chosen, [](const auto& flag) { return MatchesAny("-m[cmf][pc]u=*", flag); });
  }
  return chosen;
}

void TakeFacts(const clang::TargetInfo& facts, CompilerTarget& target) {
  const Triple& triple = facts.getTriple();
  Machine& machine = target.machine;
  machine.int_bits = facts.getIntWidth();
  machine.long_bits = facts.getLongWidth();
  machine.pointer_bits = facts.getPointerWidth(clang::LangAS::Default);
  machine.double_bits = facts.getDoubleWidth();
  machine.most_alignment = facts.getLongLongAlign();
  machine.is_big_endian = facts.isBigEndian();
  machine.has_other_bit_fields = triple.isOSWindows() || machine.int_bits < 32;
  if (triple.getArch() == Triple::x86) machine.rounding = Machine::Rounding::kAnyOther;

  const bool is_arm = triple.isARM() || triple.isThumb();
  const bool has_unsigned_char =
      (is_arm || triple.isAArch64() || triple.isRISCV() || triple.isPPC() || triple.isSystemZ()) &&
      !triple.isOSDarwin() && !triple.isOSWindows();
  if (has_unsigned_char == kHost.is_char_signed) {
    target.implied_flags.emplace_back(has_unsigned_char ? "-funsigned-char" : "-fsigned-char");
  }
  if (is_arm && !triple.isOSLinux() && target.is_gcc) {
    target.implied_flags.emplace_back("-fshort-enums");
  }
}

Machine::Rounding RoundingOf(const Words& flags, bool is_foreign) {
  if (std::ranges::any_of(flags, LoosensFloats)) return Machine::Rounding::kAnyOther;
  const bool can_fuse = is_foreign || Has(flags, "-march=* -mfma* -mavx512*") ||
                        Triple(llvm::sys::getProcessTriple()).isAArch64();
  return can_fuse && !Has(flags, "-ffp-contract=off") ? Machine::Rounding::kFused
                                                      : Machine::Rounding::kAsHere;
}

}  // namespace

CompilerTarget TargetOf(const std::string& compiler, const Words& flags) {
  const std::string program = std::filesystem::path(compiler).filename();
  llvm::SmallVector<llvm::StringRef> parts;
  const bool is_familiar = llvm::Regex(kCompilerName).match(program, &parts);
  std::string prefix = is_familiar ? parts[2].str() : program;
  if (MatchesAny(kHostWrappers, prefix)) prefix.clear();

  const Triple host(llvm::sys::getProcessTriple());
  const std::string name = NamedTarget(prefix, flags, host);
  const Triple triple(Triple::normalize(name));
  const bool is_host = name.empty() || (triple.getArch() == host.getArch() && triple.isOSLinux() &&
                                        !triple.isX32() && !Has(flags, "-m32 -mx32"));
  CompilerTarget target = {.machine = {.rounding = RoundingOf(flags, !is_host)},
                           .is_gcc = is_familiar && !parts[3].contains("clang")};
  if (is_host) return target;

  target.machine.name = name == host.str() ? "32-bit x86" : name;
  target.clang_flags = ClangFlagsFor(triple, flags);
  const auto facts = AskClang(target.clang_flags);
  target.machine.is_known = facts != nullptr && !Has(flags, kOpaqueFlags);
  if (facts != nullptr) TakeFacts(*facts, target);
  return target;
}

std::string DescribeDifferences(const Machine& machine) {
  if (!machine.is_known) {
    return absl::StrCat("the types of ", machine.name,
                        " are not known; if it builds for a machine that Clang knows, add "
                        "--target=TRIPLE to build-tools.c-pre-processor-flags");
  }
  Words found;
  const auto compare = [&](const char* type, uint64_t bits, uint64_t host_bytes) {
    if (bits == CHAR_BIT * host_bytes) return;
    found.push_back(absl::StrCat(type, " has ", bits / CHAR_BIT, " bytes, not ", host_bytes));
  };
  compare("int", machine.int_bits, kHost.int_size);
  compare("long", machine.long_bits, kHost.long_size);
  compare("a pointer", machine.pointer_bits, kHost.pointer_size);
  compare("double", machine.double_bits, kHost.double_size);
  if (machine.is_big_endian) found.emplace_back("numbers are big-endian");
  if (found.empty()) found.emplace_back("macros and rounding may differ");
  return absl::StrCat("on ", machine.name, " ", absl::StrJoin(found, "; "));
}

}  // namespace seacoral
