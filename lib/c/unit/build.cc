#include "lib/c/unit/build.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <climits>
#include <set>
#include <thread>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "lib/c/unit/link_line.h"
#include "lib/c/unit/wrapped.h"
#include "lib/support/files.h"
#include "lib/support/parallel.h"
#include "lib/support/process.h"
#include "lib/support/status.h"
#include "lib/support/text.h"

namespace seacoral {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

constexpr absl::Duration kPatience = absl::Minutes(10);
// They stand for a link's files in the line that Clang gives for it.
constexpr char kFiles[] = "SC_FILES";
constexpr char kProduct[] = "SC_PRODUCT";

// One run of the compiler or the linker.
struct Job {
  std::string text;  // Its source; empty for the link.
  Words arguments;
  fs::path product;
};

void Append(Words& words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
}

// Tells one version of a file from the next without reading it.
std::string Stamp(const fs::path& file) {
  std::error_code error;
  return absl::StrCat(file.string(), ":", fs::file_size(file, error), ":",
                      fs::last_write_time(file, error).time_since_epoch().count(), "\n");
}

// libc's nonnull attributes would make a finding of a zero-length copy from NULL, and object-size
// only repeats ASan, at some optimization levels.
Words SanitizerFlags() {
  return {"-fsanitize=address,undefined",
          "-fsanitize-recover=address",
          "-fno-sanitize=nonnull-attribute,object-size",
          "-ftrivial-auto-var-init=pattern",
          "-fno-omit-frame-pointer",
          "-fno-optimize-sibling-calls"};
}

// A twin only reports faults that could end an exported test. Use-after-scope is off because a twin
// wraps some operands in blocks, and a compound literal in one is still used after the block.
Words TwinFlags() {
  return {"-fno-sanitize=undefined", "-fno-sanitize-address-use-after-scope",
          "-ftrivial-auto-var-init=zero", "-fsanitize-coverage=trace-pc"};
}

Words TargetTypeFlags(const UnitCode& unit) {
  const fs::path plugin = PrivateDirectory() / "target_types.so";
  Words flags = {
      "-fplugin=" + plugin.string(), "-fplugin-arg-types-" + unit.triple,
      absl::StrCat("-fplugin-arg-types-", CHAR_BIT * unit.model.target.double_size),
      absl::StrCat("-fplugin-arg-types-", CHAR_BIT * unit.model.target.long_double_size)};
  if (unit.model.target.int_size == 2) flags.emplace_back("-DSC_16_BIT_INT");
  if (unit.model.target.long_long_alignment == 1) flags.emplace_back("-fmax-type-align=1");
  return flags;
}

Words WrapFlags() {
  Words flags;
  const auto wrap = [&](const char* symbol) {
    flags.push_back(absl::StrCat("-Wl,--wrap=", symbol));
  };
#define SC_WRAP(name) wrap(#name);
#define SC_WRAP_ACCESS(name, size) SC_WRAP(__asan_report_##name##_noabort)
#define SC_WRAP_CHECK(name, kind) SC_WRAP(__ubsan_handle_##name)
  SC_ASAN_ACCESSES(SC_WRAP_ACCESS)
  SC_UBSAN_CHECKS(SC_WRAP_CHECK)
  SC_OTHER_WRAPPED(SC_WRAP)
  return flags;
}

absl::Status Explain(const Completed& run) {
  const std::string& output = run.output;
  constexpr absl::string_view kUndefined = "error: undefined symbol: ";
  std::set<std::string> undefined;
  for (const absl::string_view line : absl::StrSplit(output, '\n')) {
    const size_t at = line.find(kUndefined);
    if (at != absl::string_view::npos) {
      undefined.insert(Quoted(line.substr(at + kUndefined.size())));
    }
  }
  if (undefined.empty()) {
    return absl::InvalidArgumentError(absl::StrCat(
        "the unit does not build:\n", output,
        run.exit.signal != 0 || output.empty() ? "the compiler " + run.exit.Describe() : ""));
  }
  return absl::InvalidArgumentError(absl::StrCat(
      "the code under test uses ", absl::StrJoin(undefined, ", "),
      ", which no given source defines; add the source to project.files or fixtures.files, or the "
      "library to project.external-libs"));
}

class Builder {
 public:
  Builder(const UnitCode& unit, const Build& build, fs::path cache, int stop)
      : unit_(unit),
        build_(build),
        cache_(std::move(cache)),
        stop_(stop),
        compiler_(build.compiler.empty() ? unit.clang : build.compiler),
        native_(build.product == Build::Product::kNativeExecutable) {
    salt_ = Stamp(compiler_);
    for (const char* header : {"hooks.h", "harness.h", "draw.h", "native.h", "stubs.h"}) {
      salt_ += Stamp(PrivateDirectory() / "include/seacoral/plugin" / header);
    }
    if (is_for_target()) salt_ += Stamp(PrivateDirectory() / "target_types.so");
  }

  absl::StatusOr<std::vector<fs::path>> Run() {
    if (is_for_target() && !build_.compiler.empty() && build_.product != Build::Product::kSource)
      return absl::UnimplementedError(
          absl::StrCat(compiler_, " cannot be given the types of ", unit_.machine));
    std::vector<Job> jobs;
    for (const CSource& source : unit_.sources) {
      const bool has_twins = !build_.twin_texts.empty();
      jobs.push_back(LabelledJob(source, has_twins ? build_.twin_texts[jobs.size()] : ""));
    }
    if (build_.with_harness) {
      jobs.push_back(OwnJob(absl::StrCat(build_.header, "\n", unit_.harness),
                            native_ ? Words{"-fno-sanitize=all"} : Words{}));
    }
    const size_t of_unit = jobs.size();
    for (const std::string& source : build_.sources) jobs.push_back(OwnJob(source, {}));
    SC_RETURN_IF_ERROR(MakeDirectories(cache_));
    SC_RETURN_IF_ERROR(RunAll(jobs));

    std::vector<fs::path> products;
    products.reserve(jobs.size());
    for (const Job& job : jobs) products.push_back(job.product);
    if (!MakesExecutable()) return products;
    // The entry point's source goes first, as in the exported suite, because the link order decides
    // the order of constructors and of the tables that the linker gathers.
    if (unit_.entry.source < unit_.sources.size()) {
      const auto home = products.begin() + unit_.entry.source;
      std::rotate(products.begin(), home, home + 1);
    }
    SC_ASSIGN_OR_RETURN(const Job link, LinkJob(products, of_unit));
    SC_RETURN_IF_ERROR(RunOne(link));
    return std::vector{link.product};
  }

 private:
  bool is_for_target() const { return !unit_.triple.empty(); }
  bool MakesExecutable() const { return native_ || build_.product == Build::Product::kExecutable; }

  Job LabelledJob(const CSource& source, const std::string& twin) const {
    Words flags = source.labelled_flags;
    // Labels put a pair of parentheses around each link of a long sum.
    flags.emplace_back("-fbracket-depth=100000");
    if (is_for_target()) Append(flags, TargetTypeFlags(unit_));
    if (native_) Append(flags, SanitizerFlags());
    if (!twin.empty()) Append(flags, TwinFlags());
    Append(flags, build_.source_flags);
    // Only the user's code has line tables, which is how a stack shows whose frame is whose.
    if (native_ && std::ranges::count(build_.compile_flags, "-g0") == 0) {
      flags.emplace_back("-gline-tables-only");
    }
    std::string text = "#define SC_LABELLED 1\n";
    if (source.has_foreign_assembly && MakesExecutable()) {
      flags.emplace_back("-ftrivial-auto-var-init=zero");
      text += "#include <seacoral/plugin/no_assembly.h>\n";
    }
    for (const std::string& name : unit_.shadowing) {
      absl::StrAppend(&text, "#define ", name, " sc_user_", name, "\n");
    }
    absl::StrAppend(&text, build_.header, "\n", twin.empty() ? source.labelled : twin);
    return CompileJob(std::move(text), flags);
  }

  // What is not the user's code lays out its structs as the runtime does.
  Job OwnJob(std::string text, Words flags) const {
    if (is_for_target()) flags.emplace_back("-malign-double");
    return CompileJob(std::move(text), flags);
  }

  Job CompileJob(std::string text, const Words& flags) const {
    // Each function in a section of its own, so that what the unit cannot reach need not link.
    Words arguments = {compiler_,
                       "-c",
                       "-w",
                       "-ffunction-sections",
                       "-fdata-sections",
                       "-ffp-contract=off",
                       "-isystem",
                       PrivateDirectory() / "include"};
    Append(arguments, build_.compile_flags);
    Append(arguments, flags);
    if (is_for_target()) Append(arguments, ProcessFlags());
    std::string extension = ".o";
    if (build_.product == Build::Product::kSource) extension = ".c";
    if (build_.product == Build::Product::kBitcode) {
      extension = ".bc";
      arguments.emplace_back("-emit-llvm");
    }
    const std::string key = Digest(absl::StrCat(salt_, absl::StrJoin(arguments, "\n"), text));
    return {std::move(text), std::move(arguments), cache_ / (key + extension)};
  }

  Words LinkArguments(const Words& files) const {
    // With a mapped output, a full disk would crash the linker with no word of the cause.
    Words arguments = {compiler_, "-fuse-ld=lld",
                       "-Wl,--gc-sections,--error-limit=0,--no-mmap-output-file",
                       "-Wl,--threads=1,-O0,--build-id=none"};
    // The linker drops the entries of a table that it gathers, unless told to keep all such tables
    // or that something refers to them. A fuzzer's own tables would keep every function.
    const bool has_own_tables =
        std::ranges::any_of(build_.compile_flags,
                            [](const std::string& flag) { return flag.starts_with("-fsanitize"); });
    arguments.emplace_back(has_own_tables ? "-Wl,--undefined=sc_global_address"
                                          : "-Wl,-z,nostart-stop-gc");
    // Few parts have registers at this address, and nothing else of the process lies below it.
    if (is_for_target()) Append(arguments, {"-m32", "-no-pie", "-Wl,--image-base=0x74000000"});
    // For the 32-bit ASan, Clang exports every symbol, and so no code would be dropped.
    if (is_for_target()) arguments.emplace_back("-Wl,--no-export-dynamic");
    for (const std::string& file : files) Append(arguments, {"-Xlinker", file});
    if (native_) {
      // Otherwise each fork would look up the functions that it calls anew.
      Append(arguments, {"-fsanitize=address,undefined", "-Wl,-z,now"});
      Append(arguments, WrapFlags());
    }
    Append(arguments, build_.link_flags);
    Append(arguments, unit_.link_flags);
    arguments.emplace_back("-lm");
    return arguments;
  }

  Words LinkedFiles(const std::vector<fs::path>& objects, size_t of_unit) const {
    Words files;
    const auto add_whole = [&](const char* archive) {
      if (native_)
        Append(files, {"--whole-archive", RuntimeArchive(unit_, archive), "--no-whole-archive"});
    };
    add_whole("marks_first");
    files.insert(files.end(), objects.begin(), objects.begin() + of_unit);
    add_whole("marks_last");
    files.insert(files.end(), objects.begin() + of_unit, objects.end());
    add_whole("native");
    return files;
  }

  // The linker's own command, with these files and no product yet.
  absl::StatusOr<Words> LinkerCommand(const Words& files) const {
    Words question = LinkArguments({kFiles});
    Append(question, {"-###", "-o", kProduct});
    const fs::path kept = cache_ / (Digest(salt_ + absl::StrJoin(question, "\n")) + ".link");
    absl::StatusOr<std::string> answer = ReadFile(kept);
    if (!answer.ok()) {
      SC_ASSIGN_OR_RETURN(
          const Completed run,
          RunToEnd({.arguments = question, .directory = unit_.project_dir}, kPatience, stop_));
      if (!run.exit.ok()) return Explain(run);
      SC_RETURN_IF_ERROR(WriteFile(kept, *(answer = run.output)));
    }
    SC_ASSIGN_OR_RETURN(const Words line, ReadLinkLine(*answer));
    Words command;
    for (const std::string& word : line) {
      if (word == kProduct) {
        command.pop_back();
      } else {
        Append(command, word == kFiles ? files : Words{word});
      }
    }
    return command;
  }

  absl::StatusOr<Job> LinkJob(const std::vector<fs::path>& objects, size_t of_unit) const {
    const Words files = LinkedFiles(objects, of_unit);
    Words arguments = LinkArguments(files);
    std::string key = salt_;
    for (const std::string& argument : arguments) {
      const bool is_ours = fs::path(argument).parent_path() == cache_;
      key += is_ours ? argument : Stamp(fs::path(unit_.project_dir) / argument);
    }
    // Link anew if the user has link flags, since no stamp covers a library that -l finds.
    if (!unit_.link_flags.empty()) key += absl::FormatTime(absl::Now());
    // The user's flags may give Clang more to do than one link.
    if (native_ && unit_.link_flags.empty()) {
      SC_ASSIGN_OR_RETURN(arguments, LinkerCommand(files));
    }
    return Job{"", std::move(arguments), cache_ / (Digest(key) + ".exe")};
  }

  absl::Status RunAll(const std::vector<Job>& jobs) const {
    std::vector<absl::Status> results(jobs.size());
    ForEachInParallel(jobs.size(), std::thread::hardware_concurrency(),
                      [&](size_t i) { results[i] = RunOne(jobs[i]); });
    for (const absl::Status& result : results) SC_RETURN_IF_ERROR(result);
    return absl::OkStatus();
  }

  // Also sets the product's time to now, which marks it as recently used.
  static bool IsMade(const Job& job) {
    std::error_code error;
    fs::last_write_time(job.product, fs::file_time_type::clock::now(), error);
    return !error;
  }

  // Units that run side by side need the same objects, and only one should compile each.
  absl::StatusOr<Descriptor> AwaitTurn(const fs::path& file) const {
    Descriptor lock(open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
    while (flock(lock.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
      if (WaitReadable({stop_}, absl::Milliseconds(5))) return absl::CancelledError("stopped");
    }
    return lock;
  }

  absl::Status RunOne(const Job& job) const {
    if (IsMade(job)) return absl::OkStatus();
    const fs::path lock_file = job.product.string() + ".lock";
    SC_ASSIGN_OR_RETURN(const Descriptor lock, AwaitTurn(lock_file));
    const absl::Cleanup remove_lock = [&] { unlink(lock_file.c_str()); };
    if (IsMade(job)) return absl::OkStatus();

    Command command = {.arguments = job.arguments, .directory = unit_.project_dir};
    if (!job.text.empty()) {
      const fs::path source = fs::path(job.product).replace_extension(".c");
      SC_RETURN_IF_ERROR(WriteFile(source, job.text));
      if (source == job.product) return absl::OkStatus();
      command.arguments.push_back(source);
    }
    const fs::path draft = absl::StrCat(job.product.string(), ".", gettid(), ".tmp");
    Append(command.arguments, {"-o", draft});
    SC_ASSIGN_OR_RETURN(const Completed run, RunToEnd(command, kPatience, stop_));
    if (!run.exit.ok()) return Explain(run);
    if (rename(draft.c_str(), job.product.c_str()) == 0) return absl::OkStatus();
    return SystemError("write " + job.product.string());
  }

  const UnitCode& unit_;
  const Build& build_;
  const fs::path cache_;
  const int stop_;
  const std::string compiler_;
  const bool native_;
  std::string salt_;
};

}  // namespace

// Debian keeps the kernel's headers in that folder.
Words ProcessFlags() {
  return {"-m32", "-msse2", "-mfpmath=sse", "-fno-pic", "-idirafter/usr/include/x86_64-linux-gnu"};
}

fs::path RuntimeArchive(const UnitCode& unit, const std::string& name) {
  return PrivateDirectory() / "runtime" /
         absl::StrCat("lib", name, BuildSuffix(unit.model.target), ".a");
}

absl::StatusOr<std::vector<fs::path>> BuildUnit(const UnitCode& unit, const Build& build,
                                                const fs::path& cache, int stop) {
  return Builder(unit, build, cache, stop).Run();
}

}  // namespace seacoral
