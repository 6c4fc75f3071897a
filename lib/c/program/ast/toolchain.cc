#include "lib/c/program/ast/toolchain.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "lib/c/program/flag_kinds.h"
#include "lib/support/files.h"
#include "llvm/Support/Program.h"
#include "llvm/TargetParser/ARMTargetParser.h"

namespace seacoral {
namespace {

namespace fs = std::filesystem;
using llvm::Triple;

bool HasAll(const fs::path& folder, std::initializer_list<const char*> names) {
  std::error_code error;
  return std::ranges::all_of(names,
                             [&](const char* name) { return fs::exists(folder / name, error); });
}

bool IsLibc(const fs::path& folder) { return HasAll(folder, {"stdio.h", "stdlib.h", "string.h"}); }

// What the names of Debian's tools for it start with, or else what those of others do.
std::string ToolPrefix(const Triple& triple) {
  if (triple.isOSLinux())
    return triple.getArchName().str() + "-" + triple.getOSAndEnvironmentName().str();
  if (triple.isARM() || triple.isThumb()) return "arm-none-eabi";
  if (triple.isRISCV()) return "riscv64-unknown-elf";
  return triple.getArch() == Triple::avr ? "avr" : triple.getArchName().str() + "-elf";
}

std::vector<fs::path> FoldersInFlags(const CompilerCommand& command) {
  std::vector<fs::path> folders;
  const std::vector<std::string>& flags = command.flags;
  for (size_t i = 0; i < flags.size(); ++i) {
    for (const std::string option : {"-I", "-isystem", "--sysroot=", "--sysroot"}) {
      if (!flags[i].starts_with(option)) continue;
      const bool is_apart = flags[i] == option && i + 1 < flags.size();
      const fs::path folder =
          command.directory / (is_apart ? flags[i + 1] : flags[i].substr(option.size()));
      folders.push_back(option[1] == '-' ? folder / "include" : folder);
    }
  }
  return folders;
}

// A toolchain keeps its library in a folder beside `bin` that is named as its tools start.
std::vector<fs::path> FoldersBesideCompiler(const CompilerCommand& command) {
  const std::string name = fs::path(command.compiler).filename();
  if (!absl::StrContains(name, '-')) return {};
  const auto found = llvm::sys::findProgramByName(command.compiler);
  std::error_code error;
  const fs::path home =
      fs::canonical(command.directory / (found ? *found : ""), error).parent_path().parent_path();
  const std::string prefix = name.substr(0, name.rfind("-gcc"));
  if (!found || error) return {};
  // Espressif's compilers for several chips share one library.
  return {home / prefix / "include", home / "lib" / prefix / "include",
          home / (prefix.substr(0, prefix.find('-')) + "-esp-elf") / "include"};
}

std::string ArmSimulator(const Triple& triple, const std::string& cpu) {
  const llvm::ARM::ArchKind architecture =
      cpu.empty() ? llvm::ARM::parseArch(triple.getArchName()) : llvm::ARM::parseCPUArch(cpu);
  const llvm::StringRef name = llvm::ARM::getArchName(architecture);
  if (llvm::ARM::parseArchProfile(name) != llvm::ARM::ProfileKind::M) return "arm";
  if (llvm::ARM::parseArchVersion(name) < 8) return "cortex-m7";
  return architecture == llvm::ARM::ArchKind::ARMV8_1MMainline ? "cortex-m55" : "cortex-m33";
}

}  // namespace

bool HasStandardHeaders(const fs::path& folder) {
  return IsLibc(folder) || HasAll(folder, {"stddef.h", "stdarg.h"});
}

std::string FindLibc(const CompilerCommand& command, const Triple& triple) {
  if (triple.isOSLinux()) return "";
  std::vector<fs::path> folders = FoldersInFlags(command);
  const std::string prefix = ToolPrefix(triple);
  const fs::path picolibc = "/usr/lib/picolibc/" + prefix + "/include";
  if (std::ranges::any_of(command.flags,
                          [](auto& flag) { return flag.ends_with("picolibc.specs"); }))
    folders.push_back(picolibc);
  std::ranges::copy(FoldersBesideCompiler(command), std::back_inserter(folders));
  folders.insert(folders.end(), {"/usr/lib/" + prefix + "/include", picolibc});
  const auto found = std::ranges::find_if(folders, IsLibc);
  return found != folders.end() ? found->lexically_normal().string() : "";
}

std::vector<std::string> HeaderFlags(const Machine& machine) {
  const fs::path ours = PrivateDirectory() / "target_headers";
  if (!machine.libc.empty())
    return {"-nostdlibinc", "-isystem", ours / "libc", "-idirafter", machine.libc};
  std::vector<std::string> flags = {"-nostdlibinc", "-idirafter", "/usr/include/x86_64-linux-gnu",
                                    "-idirafter", "/usr/include"};
  if (machine.has_16_bit_int()) flags.insert(flags.end(), {"-isystem", ours / "glibc_16"});
  return flags;
}

void ChooseSuiteTools(const CompilerCommand& command, const Triple& triple, Machine& machine) {
  std::vector<std::string>& flags = machine.compiler_flags;
  std::ranges::copy_if(command.flags, std::back_inserter(flags), [](const std::string& flag) {
    return MatchesAny("-m[!l]* -mlong* -mlittle* -E[BL]", flag);
  });
  const auto value_of = [&](const std::string& option) {
    std::string value;
    for (const std::string& flag : flags) {
      if (flag.starts_with(option))
        value = flag.substr(option.size(), flag.find('+') - option.size());
    }
    return value;
  };
  const bool is_small = triple.isArch32Bit() && triple.isLittleEndian() && !triple.isOSLinux();
  if (is_small && (triple.isARM() || triple.isThumb())) {
    const llvm::ARM::ArchKind architecture = llvm::ARM::parseArch(triple.getArchName());
    machine.simulator = ArmSimulator(triple, value_of("-mcpu="));
    if (machine.simulator != "arm" && value_of("-mcpu=").empty() && value_of("-march=").empty())
      flags.insert(flags.end(),
                   {"-march=" + llvm::ARM::getArchName(architecture).str(), "-mthumb"});
  } else if (is_small && triple.isRISCV()) {
    machine.simulator = "riscv32";
    if (value_of("-march=").empty()) flags.emplace_back("-march=rv32imac");
    if (value_of("-mabi=").empty()) flags.emplace_back("-mabi=ilp32");
  } else if (triple.getArch() == Triple::avr) {
    machine.simulator = "avr";
  } else if (triple.getArch() == Triple::x86 && triple.isOSLinux()) {
    machine.simulator = "x86";
    machine.compiler = "cc";
    return;
  }
  const std::string own = fs::path(command.compiler).filename();
  machine.compiler =
      machine.simulator.empty() && own.ends_with("-gcc") ? own : ToolPrefix(triple) + "-gcc";
}

}  // namespace seacoral
