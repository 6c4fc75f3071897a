#include "lib/c/program/ast/vendor_commands.h"

#include <filesystem>

#include "absl/strings/ascii.h"
#include "lib/c/program/flag_kinds.h"

namespace seacoral {
namespace {

// These are followed by a value, with or without `=`.
constexpr char kValueOptions[] =
    "--cpu --fpu --endian --cpu_mode --preinclude --dlib_config --diag_* --dependencies* -o -l*";
constexpr char kHarmlessOptions[] =
    "-e -r -O* --debug --silent --no_cse --no_unroll --no_inline --no_code_motion --no_tbaa "
    "--no_clustering --no_scheduling --no_size_constraints --no_path_in_file_macros --no_wrap_* "
    "--no_warnings --warnings_* --remarks --require_prototypes --c89 --vla --mfc "
    "--discard_unused_* "
    "--char_is_unsigned --thumb --arm --interwork --use_unix_directory_separators --text_out*";

}  // namespace

std::optional<VendorCommand> TranslateVendorCommand(const CompilerCommand& command) {
  if (std::filesystem::path(command.compiler).stem() != "iccarm") return std::nullopt;
  std::vector<std::string> flags = {"-DSC_VENDOR_KEYWORDS"};
  for (size_t i = 0; i < command.flags.size(); ++i) {
    const std::string& flag = command.flags[i];
    const std::string name = flag.substr(0, flag.find('='));
    if (!MatchesAny(kValueOptions, name)) {
      if (flag == "--char_is_signed") {
        flags.emplace_back("-fsigned-char");
      } else if (flag == "--enum_is_int") {
        flags.emplace_back("-fno-short-enums");
      } else if (!MatchesAny(kHarmlessOptions, flag)) {
        flags.push_back(flag);
      }
      continue;
    }
    const bool is_apart =
        (name == flag || name == "--dependencies") && i + 1 < command.flags.size();
    const std::string value = is_apart ? command.flags[++i] : flag.substr(flag.find('=') + 1);
    const std::string lower = absl::AsciiStrToLower(value);
    if (name == "--cpu")
      flags.push_back("-mcpu=" + (lower == "cortex-m0+" ? "cortex-m0plus" : lower));
    if (name == "--endian" && lower.starts_with('b')) flags.emplace_back("-mbig-endian");
    if (name == "--preinclude") flags.insert(flags.end(), {"-include", value});
  }
  return VendorCommand{{"arm-none-eabi-gcc", flags, command.directory}, "__ICCARM__"};
}

}  // namespace seacoral
