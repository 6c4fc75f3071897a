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
#include "lib/support/clang_versions.h"
#include "lib/support/files.h"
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
  if (name == "arm" || name == "thumb") return "arm-none-eabi";
  if (MatchesAny("i[3-6]86", name)) return name + "-linux-gnu";
  if (name.starts_with("riscv-")) return "riscv32" + name.substr(name.find('-'));
  if (!name.empty()) return name;
  if (Has(flags, "-mthumb -mcpu=cortex-[mr]*")) return "arm-none-eabi";
  if (Has(flags, "-mmcu=msp*")) return "msp430";
  if (Has(flags, "-mmcu=*")) return "avr";
  return Has(flags, "-m32 -mx32") ? host.str() : "";
}

// Null if Clang does not know the machine.
std::shared_ptr<clang::TargetInfo> AskClang(const Words& flags) {
  clang::IgnoringDiagConsumer silence;
  const auto invocation = MakeInvocation("/dev/null", flags, silence);
  if (invocation == nullptr) return nullptr;
  const DiagnosticOptions options;
  clang::DiagnosticsEngine silent(llvm::makeIntrusiveRefCnt<clang::DiagnosticIDs>(),
                                  options.ForClang(), &silence,
                                  /*ShouldOwnClient=*/false);
  std::shared_ptr<clang::TargetInfo> facts = NewTargetInfo(silent, invocation->getTargetOpts());
  if (facts != nullptr) AdjustToLanguage(*facts, silent, invocation->getLangOpts());
  return facts;
}

// Clang has no Xtensa, whose types are those of 32-bit RISC-V.
Words ClangFlagsFor(const Triple& triple, const Words& flags) {
  if (triple.getArch() == Triple::xtensa) {
    return {"--target=riscv32-unknown-elf",
            "-U__riscv",
            "-D__XTENSA__",
            "-D__xtensa__",
            "-D__XTENSA_EL__",
            "-D__XTENSA_WINDOWED_ABI__",
            "-Xclang",
            "-mlong-double-64"};
  }
  Words chosen = {"--target=" + triple.str()};
  std::ranges::copy_if(flags, std::back_inserter(chosen),
                       [](const std::string& flag) { return MatchesAny(kMachineFlags, flag); });
  // gcc knows more parts than Clang does, and the family alone fixes the types.
  if (AskClang(chosen) == nullptr) {
    std::erase_if(chosen, [](const auto& flag) { return MatchesAny("-m[cmf][pc]u=*", flag); });
  }
  if (AskClang(chosen) == nullptr && Has(flags, "-march=rv32*"))
    return {"--target=riscv32-unknown-elf"};
  return chosen;
}

bool CanFuse(const clang::TargetInfo& facts) {
  const Triple& triple = facts.getTriple();
  const Words& features = facts.getTargetOpts().Features;
  if (triple.isARM() || triple.isThumb()) return Has(features, "+vfp4* +fp-armv8*");
  return triple.isRISCV() ? Has(features, "+f") : !triple.isArch16Bit();
}

// gcc gives <stdint.h> other types than Clang does, on a machine with no operating system.
void AddTypesOfGcc(Words& flags) {
  const auto define = [&](const std::string& name, const char* text) {
    flags.insert(flags.end(), {"-U" + name, absl::StrCat("-D", name, "=", text)});
  };
  for (const char* name : {"INT32", "INT_LEAST32"}) {
    define(absl::StrCat("__", name, "_TYPE__"), "long int");
    define(absl::StrCat("__U", name, "_TYPE__"), "long unsigned int");
  }
  for (const char* name : {"INT_FAST8", "INT_FAST16"}) {
    define(absl::StrCat("__", name, "_TYPE__"), "int");
    define(absl::StrCat("__U", name, "_TYPE__"), "unsigned int");
    define(absl::StrCat("__", name, "_MAX__"), "2147483647");
    define(absl::StrCat("__U", name, "_MAX__"), "4294967295U");
  }
}

std::string OwnObstacle(const Machine& machine) {
  if (machine.pointer_bits > 32 || machine.has_other_bit_fields) return "its ABI is not supported";
  std::error_code error;
  return std::filesystem::exists(PrivateDirectory() / "runtime/libnative32.a", error)
             ? ""
             : "this build of SeaCoral cannot run 32-bit x86 programs";
}

void Reproduce(const clang::TargetInfo& facts, const CompilerCommand& command,
               CompilerTarget& target) {
  Machine& machine = target.machine;
  const Triple& triple = facts.getTriple();
  machine.triple = triple.str();
  machine.types = {.int_size = machine.int_bits / CHAR_BIT,
                   .long_size = machine.long_bits / CHAR_BIT,
                   .pointer_size = 4,
                   .double_size = machine.double_bits / CHAR_BIT,
                   .long_double_size = facts.getLongDoubleWidth() / CHAR_BIT,
                   .has_x87_long_double = triple.isX86(),
                   .is_char_signed = !Has(target.implied_flags, "-funsigned-char"),
                   .long_long_alignment = machine.most_alignment / CHAR_BIT};
  machine.libc =
      FindLibc(command, machine.name.starts_with("xtensa") ? Triple(machine.name) : triple);
  Words& flags = machine.reading_flags = std::exchange(target.clang_flags, {});
  if (target.is_gcc && !triple.isOSLinux() && !machine.has_16_bit_int()) AddTypesOfGcc(flags);
  std::ranges::copy(HeaderFlags(machine), std::back_inserter(flags));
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
  machine.has_other_bit_fields = triple.isOSWindows();
  if (triple.getArch() == Triple::x86) machine.rounding = Machine::Rounding::kAnyOther;
  if (machine.rounding == Machine::Rounding::kFused && !CanFuse(facts) &&
      !machine.name.starts_with("xtensa")) {
    machine.rounding = Machine::Rounding::kAsHere;
  }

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

CompilerTarget TargetOf(const CompilerCommand& command, const std::string& obstacle) {
  const Words& flags = command.flags;
  const std::string program =
      command.compiler.empty() ? "gcc" : std::filesystem::path(command.compiler).filename();
  llvm::SmallVector<llvm::StringRef> parts;
  const bool is_familiar = llvm::Regex(kCompilerName).match(program, &parts);
  std::string prefix = is_familiar ? parts[2].str() : program;
  if (MatchesAny(kHostWrappers, prefix)) prefix.clear();
  if (prefix.empty() && program.starts_with("armclang")) prefix = "arm-none-eabi";

  const Triple host(llvm::sys::getProcessTriple());
  const std::string name = NamedTarget(prefix, flags, host);
  const Triple triple(Triple::normalize(name));
  const bool is_host = name.empty() || (triple.getArch() == host.getArch() && triple.isOSLinux() &&
                                        !triple.isX32() && !Has(flags, "-m32 -mx32"));
  CompilerTarget target = {.machine = {.rounding = RoundingOf(flags, !is_host)},
                           .is_gcc = is_familiar && !parts[3].contains("clang")};
  if (is_host) return target;

  target.machine.name = name == host.str() ? "i386-linux-gnu" : name;
  target.clang_flags = ClangFlagsFor(triple, flags);
  const auto facts = AskClang(target.clang_flags);
  target.machine.is_known = facts != nullptr && !Has(flags, kOpaqueFlags);
  const bool is_stood_in = triple.getArch() == Triple::xtensa;
  ChooseSuiteTools(command, facts != nullptr && !is_stood_in ? facts->getTriple() : triple,
                   target.machine);
  if (facts == nullptr) return target;
  TakeFacts(*facts, target);
  target.machine.obstacle = obstacle.empty() ? OwnObstacle(target.machine) : obstacle;
  if (target.machine.is_known && target.machine.obstacle.empty()) {
    Reproduce(*facts, command, target);
  } else if (target.machine.int_bits < 32) {
    target.machine.has_other_bit_fields = true;
  }
  return target;
}

std::string DescribeDifferences(const Machine& machine) {
  if (!machine.is_known) {
    return absl::StrCat(
        "the types of ", machine.name,
        " are not known; if it builds for a machine that Clang knows, set project.target");
  }
  if (machine.is_reproduced())
    return machine.is_big_endian ? absl::StrCat("on ", machine.name, " numbers are big-endian")
                                 : "";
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
  return absl::StrCat("on ", machine.name, " ", absl::StrJoin(found, "; "),
                      ". Tests have the host's types, because ", machine.obstacle);
}

std::string DataModel(const Machine& machine) {
  const Target& types = machine.types;
  const bool is_own = machine.is_reproduced();
  return absl::StrCat(is_own ? machine.name : "the host", "'s: int ", types.int_size, ", long ",
                      types.long_size, ", pointer ",
                      is_own ? machine.pointer_bits / CHAR_BIT : types.pointer_size,
                      " and long double ", types.long_double_size, " bytes; ",
                      (is_own ? machine.is_big_endian : types.is_big_endian) ? "big" : "little",
                      "-endian; char is ", types.is_char_signed ? "signed" : "unsigned",
                      " unless a flag says otherwise");
}

}  // namespace seacoral
