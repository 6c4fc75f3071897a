#include "lib/c/unit/c_unit.h"

#include <algorithm>
#include <map>
#include <set>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "lib/c/program/compile_commands.h"
#include "lib/c/unit/c_text.h"
#include "lib/c/unit/callees.h"
#include "lib/c/unit/entry_points.h"
#include "lib/c/unit/finding_kinds.h"
#include "lib/c/unit/harness.h"
#include "lib/c/unit/inferences.h"
#include "lib/c/unit/input_model.h"
#include "lib/c/unit/interrupts.h"
#include "lib/c/unit/labels.h"
#include "lib/c/unit/libraries.h"
#include "lib/c/unit/library_calls.h"
#include "lib/c/unit/proof_limits.h"
#include "lib/c/unit/set_up_text.h"
#include "lib/c/unit/sources.h"
#include "lib/c/unit/stub_text.h"
#include "lib/c/unit/unseen_code.h"
#include "lib/support/files.h"
#include "lib/support/message_text.h"
#include "lib/support/status.h"
#include "lib/support/text.h"
#include "seacoral/c_unit.pb.h"
#include "seacoral/model/wire.h"

namespace seacoral {
namespace {

// Raise it when replay comes to record other outcomes, so that stored tests are run again.
constexpr char kReplayRevision[] = "6";

constexpr std::pair<Trait, const char*> kFeatures[] = {
    {kHasArrays, "array"}, {kHasRecords, "struct"}, {kHasFloats, "float"}, {kHasLoops, "loop"}};

// In canonical types, so that it can come before the file's own typedefs.
std::string DeclarationOf(const SourceFile& file, const Function& function) {
  const auto spelling = [&](const Parameter& of) { return file.types[of.type].spelling; };
  std::vector<std::string> types;
  types.reserve(function.parameters.size());
  for (const FunctionParameter& parameter : function.parameters) {
    types.push_back(Declare(spelling(parameter.declared), ""));
  }
  return Declare(spelling(function.result), FunctionDeclarator(function.name, types));
}

// For a file that does not know its types.
std::string PlainPrototype(const SourceFile& file, const Function& function) {
  const auto spell = [&](const Parameter& of) {
    const Type& type = file.types[of.type];
    if (type.kind == Type::kEnum) return IntegerName(type.size, type.is_signed, file.machine.types);
    return type.kind == Type::kPointer ? (of.points_to_const ? "const void *" : "void *")
                                       : Declare(type.spelling, "");
  };
  std::vector<std::string> types;
  types.reserve(function.parameters.size());
  for (const FunctionParameter& parameter : function.parameters)
    types.push_back(spell(parameter.declared));
  return Declare({spell(function.result)}, FunctionDeclarator(function.name, types)) + ";";
}

// The unit as text without lines, columns or folders, so that moving code does not change it.
std::string WithoutPlaces(pb::Unit unit, UnitCode code) {
  for (pb::Label& label : *unit.mutable_labels()) {
    label.clear_line();
    label.clear_column();
    if (!label.unprovable().empty()) label.set_unprovable("somewhere");
  }
  std::vector<Callee*> callees = {&code.entry, &code.init, &code.oracle};
  for (InputModel::Call& call : code.model.calls) callees.push_back(&call.callee);
  for (Callee* callee : callees) callee->line = callee->body_line = 0;
  for (CSource& source : code.sources) source.site_labels.clear();
  code.opening_asserts.clear();
  code.clang.clear();
  pb::CUnit message = ToMessage(code);
  message.mutable_model()->clear_target();  // Its types say all that matters of it.
  // Paths are all over it, and the project may be cloned to any folder.
  const std::string folder = absl::CEscape(code.project_dir);
  return absl::StrReplaceAll(MessageText(unit) + MessageText(message),
                             {{folder + "/", ""}, {folder + "\"", "\""}});
}

// The labelled text or its twin, with these functions only declared.
std::string WithoutBodies(const std::string& whole, const std::vector<BodySpan>& bodies,
                          const std::set<std::string>& names) {
  std::string text;
  size_t done = 0;
  for (const auto& [function, begin, body_end] : bodies) {
    if (!names.contains(function)) continue;
    absl::StrAppend(&text, whole.substr(done, begin - done), ";");
    done = body_end;
    // Keep the body's line breaks and directives, so that later code keeps its line numbers.
    const std::string body = whole.substr(begin, done - begin);
    for (size_t end = 0; (end = body.find('\n', end)) != std::string::npos;) {
      ++end;
      absl::StrAppend(&text, "\n",
                      body[end] == '#' ? body.substr(end, body.find('\n', end) - end) : "");
    }
  }
  return text + whole.substr(done);
}

// glibc's headers send some calls to another symbol, as they do fopen to fopen64, and so past a
// stub.
std::string WithoutRedirections(const std::string& text, const std::set<std::string>& functions) {
  std::vector<std::pair<std::string, std::string>> labels;
  for (const std::string& name : functions) {
    for (const std::string& symbol : {name + "64", "__isoc99_" + name, "__isoc23_" + name})
      labels.emplace_back(absl::StrCat(R"(__asm__ ( "" ")", symbol, "\" )"), "");
  }
  return absl::StrReplaceAll(text, labels);
}

bool NeedsTwin(const Linkage& linkage, uint32_t file, const Reach& reach) {
  const std::set<std::string>& differing = linkage.file({file}).twin.differing;
  return differing.contains("") || std::ranges::any_of(reach.functions, [&](Symbol function) {
           return function.file == file && differing.contains(linkage.function(function).name);
         });
}

// Other files' macros may be unknown in the entry point's, or mean something else there. What only
// set-up calls write does not count as written.
Vocabulary VocabularyOf(const Linkage& linkage, const Reach& reach, const Reach& called,
                        uint32_t home) {
  Vocabulary all;
  for (const Symbol function : reach.functions) {
    Vocabulary words = linkage.function(function).vocabulary;
    all.masked.merge(words.masked);
    all.characters.merge(words.characters);
    all.copies.merge(words.copies);
    if (called.functions.contains(function)) all.written.merge(words.written);
    all.numbers.merge(words.numbers);
    if (function.file != home) continue;
    all.registers.merge(words.registers);
    for (auto& [subject, constants] : words.constants) all.constants[subject].merge(constants);
  }
  return all;
}

std::set<std::string> ImportsOf(const SourceFile& file) {
  std::set<std::string> names;
  for (const auto& [name, declared] : file.declared) {
    if (!declared.is_system && !declared.has_body && file.visible.contains(name))
      names.insert(name);
  }
  for (const Function& function : file.functions) names.erase(function.name);
  for (const GlobalVariable& global : file.globals) {
    if (!global.is_defined && global.at_file_scope) names.insert(global.name);
  }
  return names;
}

// Only the code that SeaCoral compiles itself can have another machine's types.
std::string WhyHostTypes(const Settings& settings) {
  const std::vector<std::string> flags = LinkFlags(settings);
  if (std::ranges::any_of(flags, [](const std::string& flag) { return flag != "-lm"; }))
    return "they link with its libraries";
  if (!settings.custom_tests.empty()) return "your own tests run with them";
  return settings.check_contracts ? "E-ACSL checks them" : "";
}

class UnitMaker {
 public:
  UnitMaker(const Linkage& linkage, const Settings& settings, const UnitChoice& choice)
      : linkage_(linkage), settings_(settings), choice_(choice) {}

  absl::StatusOr<CUnit> Run() && {
    UnitCode& code = unit_.code;
    const Symbol entry = choice_.entry;
    const Machine& machine = unit_.machine = linkage_.file(entry).machine;
    code.machine = machine.name;
    code.triple = machine.triple;
    code.model.target = machine.types;
    SC_ASSIGN_OR_RETURN(std::vector<Symbol> roots, AddCallees(linkage_, settings_, entry, &code));
    const SetUp set_up = choice_.steps != nullptr
                             ? PlanSetUp(linkage_, *choice_.steps, entry, settings_)
                             : PlanSetUp(linkage_, StepCatalog(linkage_), entry, settings_);
    const Reach called = linkage_.ReachFrom(roots);
    const std::vector<Symbol> handlers = FindHandlers(linkage_, called, entry);
    AddHelpers(set_up.functions(), roots);
    AddHelpers(handlers, roots);
    const Reach reach = linkage_.ReachFrom(roots);
    SC_RETURN_IF_ERROR(AddInputModel(linkage_, set_up, reach, choice_.linked, settings_, &unit_));
    unit_.handlers = AddInterrupts(linkage_, handlers, &code);
    replaceable_ = ReplaceableFunctions(linkage_, settings_, reach, entry);
    unit_.set_by_unseen_code = SetByUnseenCode(linkage_, reach, code);
    code.keeps_c_locale = KeepsCLocale(linkage_, settings_);
    unit_.may_use_heap =
        UsesHeap(code) && (!called.indirect_calls.empty() ||
                           std::ranges::any_of(called.external_calls, [](const std::string& name) {
                             return Allocates(name) || name == "free" || !IsAlwaysLinked(name);
                           }));
    unit_.has_static_locals = reach.traits[kHasStaticLocals];
    unit_.has_indirect_registers = reach.traits[kHasIndirectRegisters];
    code.has_unordered_calls = reach.traits[kHasUnorderedCalls];
    code.has_fixed_addresses = reach.traits[kHasFixedAddresses];
    code.entry_is_variadic = linkage_.function(entry).is_variadic;
    code.opening_asserts = linkage_.function(entry).opening_asserts;

    SC_ASSIGN_OR_RETURN(const std::set<Symbol> covered,
                        FunctionsToCover(linkage_, settings_, entry));
    roots.insert(roots.end(), linkage_.constructors().begin(), linkage_.constructors().end());
    const Reach linked = linkage_.ReachFrom(roots);
    code.has_assembly = linked.traits[kHasAssembly];
    const UnitSources sources(linkage_, linked, code, OtherFiles(covered));
    SC_RETURN_IF_ERROR(CheckMachines(sources.files()));
    sources.AddTo(&code);
    AddLabels(linkage_, settings_, covered, sources.files(), &unit_);
    LimitProofs(linkage_, settings_, entry, called, reach, &unit_);
    SC_RETURN_IF_ERROR(AddOptions());
    AddAssumptions(sources.files());
    WarnOfUnknownStubs();

    pb::Unit& description = unit_.description;
    for (const std::string& limitation : Limitations(code.model)) {
      description.add_limitations(limitation);
      unit_.warnings.push_back({limitation});
    }
    AddInferences(code, &description);
    description.set_entrypoint(UnitName(linkage_, settings_, entry));
    description.set_language("c");
    for (const auto& [trait, name] : kFeatures) {
      if (reach.traits[trait]) description.add_features(name);
    }
    if (choice_.outline_only) return std::move(unit_);

    const Digests digests = sources.DigestsOf(linked);
    description.set_fingerprint(absl::StrCat(
        Digest(digests.code + WithoutPlaces(description, code)), "/",
        Digest(kReplayRevision + digests.lines + code.project_dir + code.clang +
               description.SerializeAsString() + absl::StrJoin(settings_.rte.trust, ","))));
    unit_.value_flow = ValueFlow(linkage_, reach.functions, settings_.project_dir);
    unit_.is_public = !code.entry.is_static && !linkage_.function(entry).is_internal;
    unit_.assumed = settings_.project.assume;
    unit_.trusted = settings_.rte.trust;
    AddText(sources.files(), roots, linked);
    AddForExport(sources.files(), reach, called);
    code.definitions = DefinitionsOf(entry, reach);
    code.surroundings =
        WriteSurroundings(code) + WriteSetUp(code) + WriteWaits(code, unit_.handlers);
    if (unit_.variadics) code.surroundings += WriteLists(code, *unit_.variadics);
    code.harness = WriteHarness(code, description.labels_size());
    description.set_payload(ToMessage(code).SerializeAsString());
    return std::move(unit_);
  }

 private:
  std::vector<FunctionLines> DefinitionsOf(Symbol entry, const Reach& reach) const {
    std::vector<FunctionLines> definitions;
    for (const Symbol symbol : reach.functions) {
      const Function& function = linkage_.function(symbol);
      if (function.is_system) continue;
      definitions.insert(
          symbol == entry ? definitions.begin() : definitions.end(),
          {function.name, function.place.file, function.place.line, function.last_line});
    }
    return definitions;
  }

  // For the functions that a test calls besides the entry point.
  void AddHelpers(const std::vector<Symbol>& helpers, std::vector<Symbol>& roots) {
    for (const Symbol helper : helpers) {
      const Function& function = linkage_.function(helper);
      roots.push_back(helper);
      if (!linkage_.file(choice_.entry).visible.contains(function.name))
        unit_.prototypes.push_back(PlainPrototype(linkage_.file(helper), function));
    }
  }

  absl::Status CheckMachines(const std::vector<uint32_t>& files) const {
    const auto name = [](const Machine& machine) {
      return machine.is_foreign() ? machine.name : "the host";
    };
    for (const uint32_t index : files) {
      const SourceFile& file = linkage_.file({index});
      if (file.machine.name == unit_.machine.name ||
          !(file.machine.is_reproduced() || unit_.machine.is_reproduced()))
        continue;
      return absl::InvalidArgumentError(absl::StrCat(
          "it is built for ", name(unit_.machine), ", and needs ",
          DisplayPath(file.path, settings_.project_dir), ", which is built for ",
          name(file.machine), "; set project.target, or give a database of one build"));
    }
    return absl::OkStatus();
  }

  std::set<uint32_t> OtherFiles(const std::set<Symbol>& covered) const {
    std::set<uint32_t> files;
    for (const Symbol function : covered) files.insert(function.file);
    // The user's own tests may call anything.
    for (uint32_t f = 0; !settings_.custom_tests.empty() && f < linkage_.program().files.size();
         ++f) {
      files.insert(f);
    }
    return files;
  }

  void AddText(const std::vector<uint32_t>& files, std::vector<Symbol> called, const Reach& reach) {
    UnitCode& code = unit_.code;
    called.insert(called.end(), choice_.siblings.begin(), choice_.siblings.end());
    std::map<uint32_t, std::set<std::string>> wanted;
    for (const Symbol symbol : called) {
      const std::string& macro = linkage_.function(symbol).caller_macro;
      if (!macro.empty()) wanted[symbol.file].insert(absl::StrCat("#define ", macro, "\n"));
    }
    for (const Symbol weak : replaceable_) {
      wanted[weak.file].insert(ReplacementSwitch(linkage_.file(weak), linkage_.function(weak)));
    }
    for (uint32_t i = 0; i < code.sources.size(); ++i) {
      const SourceFile& file = linkage_.file({files[i]});
      CSource& source = code.sources[i];
      const auto text = [&](const std::string& whole, const std::vector<BodySpan>& bodies) {
        return (unit_.variadics ? "#define SC_DRAWS_ARGUMENTS\n" : "") +
               std::string(unit_.handlers.empty() ? "" : "#define SC_RUNS_HANDLERS\n") +
               absl::StrJoin(wanted[files[i]], "") +
               WithoutRedirections(WithoutBodies(whole, bodies, linkage_.replaced()),
                                   linkage_.shadowing());
      };
      source.labelled = text(file.labelled, file.bodies);
      unit_.twin_texts.push_back(
          NeedsTwin(linkage_, files[i], reach) ? text(file.twin.text, file.twin.bodies) : "");
      for (const auto& [section, entries] : file.sections) {
        if (!reach.sections.contains(section)) continue;
        // Entries that are static locals have no accessor through which a harness would keep them.
        if (entries.exposed.empty()) code.link_flags.emplace_back("-Wl,-z,nostart-stop-gc");
        std::ranges::copy(entries.exposed, std::back_inserter(unit_.table_entries[i]));
      }
      source.macros.assign(file.macros.begin(), file.macros.end());
    }
    for (const Symbol main : linkage_.Named("main")) {
      if (!std::ranges::binary_search(files, main.file)) continue;
      code.defines_main = true;
      code.main_declaration = DeclarationOf(linkage_.file(main), linkage_.function(main));
      if (main == choice_.entry) break;
    }
    code.shadowing.assign(linkage_.shadowing().begin(), linkage_.shadowing().end());
  }

  void AddForExport(const std::vector<uint32_t>& files, const Reach& reach, const Reach& called) {
    const Symbol entry = choice_.entry;
    unit_.vocabulary = VocabularyOf(linkage_, reach, called, entry.file);
    unit_.takes_literals = linkage_.function(entry).has_prototype && !unit_.code.entry_is_variadic;
    unit_.headers = linkage_.file(entry).headers;
    unit_.standard_macros = linkage_.file(entry).standard_macros;
    unit_.linking = absl::StrJoin(linkage_.replaced(), " ");
    for (const uint32_t index : files) {
      const SourceFile& file = linkage_.file({index});
      if (file.is_rewritten) unit_.rewritten.insert(unit_.imports.size());
      unit_.imports.push_back(ImportsOf(file));
      const auto clashes = [&](const auto& clash) { return clash.second.contains(index); };
      if (file.is_fixture || std::ranges::any_of(linkage_.clashes(), clashes))
        absl::StrAppend(&unit_.linking, "\n", file.id);
    }
    std::set<std::string>& unreached = unit_.imports[unit_.code.entry.source];
    for (const std::string& name : reach.external_calls) unreached.erase(name);
    for (const Symbol function : reach.functions) unreached.erase(linkage_.function(function).name);
    for (const Symbol global : reach.globals) unreached.erase(linkage_.global(global).name);
  }

  absl::Status AddOptions() {
    UnitCode& code = unit_.code;
    std::vector<std::string> kinds;
    kinds.reserve(kFindingKinds.size());
    for (const FindingKind& kind : kFindingKinds) kinds.emplace_back(kind.name);
    for (const std::string& kind : settings_.rte.ignore) {
      if (std::ranges::find(kinds, kind) == kinds.end()) {
        return absl::InvalidArgumentError(absl::StrCat(
            "rte.ignore: ", Quoted(kind), " is not a kind of finding", DidYouMean(kind, kinds)));
      }
    }
    code.ignored_kinds = settings_.rte.ignore;
    code.seek_oracle_failures = settings_.fixtures.seek_oracle_failures;
    code.test_timeout = settings_.run.test_timeout;
    code.clang = settings_.build_tools.clang;
    code.project_dir = settings_.project_dir;
    const CSource& home = code.sources[code.entry.source];
    code.source_flags = home.flags;
    code.labelled_flags = home.labelled_flags;
    for (const std::string& flag : LinkFlags(settings_)) code.link_flags.push_back(flag);
    return absl::OkStatus();
  }

  void WarnOfUnknownStubs() {
    const std::vector<SourceFile>& files = linkage_.program().files;
    for (const std::string& name : linkage_.replaced()) {
      if (std::ranges::any_of(files,
                              [&](const SourceFile& file) { return file.declared.contains(name); }))
        continue;
      std::vector<std::string> known;
      for (const SourceFile& file : files) {
        for (const auto& entry : file.declared) known.push_back(entry.first);
      }
      unit_.warnings.push_back(
          {absl::StrCat("project.stubs: no source uses a function ", Quoted(name)),
           DidYouMean(name, known)});
    }
  }

  void AddAssumptions(const std::vector<uint32_t>& files) {
    const auto add = [&](absl::string_view key, const Settings::Names& values) {
      if (values.empty()) return;
      unit_.description.add_assumptions(absl::StrCat(key, " = ", absl::StrJoin(values, ", ")));
    };
    add("assume", settings_.project.assume);
    Settings::Names stubs;
    std::ranges::set_difference(linkage_.replaced(), linkage_.naked(), std::back_inserter(stubs));
    add("stubs", stubs);
    add("ignored-globals", settings_.project.ignored_globals);
    add("array-size-mapping", settings_.pointers.size_mappings);
    add("treat-pointer-as-string", settings_.pointers.strings);
    add("non-null", settings_.pointers.non_null);
    if (settings_.project.is_closed && IsClosed(linkage_, settings_)) add("closed", {"true"});
    std::set<std::string> ignored_flags;
    for (const uint32_t file : files) {
      const std::vector<std::string>& own = linkage_.file({file}).ignored_flags;
      ignored_flags.insert(own.begin(), own.end());
    }
    add("ignored-flags", {ignored_flags.begin(), ignored_flags.end()});
    if (unit_.code.has_init()) add("init", {settings_.fixtures.init});
    if (std::ranges::count(unit_.code.external_calls, "sc_assume_hook") > 0) {
      unit_.description.add_assumptions("each sc_assume that the run executes");
    }
  }

  const Linkage& linkage_;
  const Settings& settings_;
  const UnitChoice& choice_;
  std::set<Symbol> replaceable_;
  CUnit unit_;
};

}  // namespace

bool UsesHeap(const UnitCode& unit) {
  return std::ranges::count(unit.stubs, Stub::kBlock, &Stub::result) > 0 ||
         std::ranges::any_of(unit.external_calls, [](const std::string& name) {
           return Allocates(name) || name == "free";
         });
}

bool CountsBlocks(const UnitCode& unit) {
  return std::ranges::all_of(unit.external_calls, [&](const std::string& name) {
    return LeavesBlocksAlone(name) || std::ranges::count(unit.stubs, name, &Stub::name) > 0;
  });
}

absl::StatusOr<std::vector<std::string>> ReadBuilds(const Settings& settings,
                                                    ProgramOptions& options) {
  AddedFlags added = {.ignored = settings.build_tools.ignored_flags,
                      .target = settings.project.target,
                      .obstacle = WhyHostTypes(settings)};
  std::vector<std::string>& flags = added.flags;
  flags.reserve(settings.project.include_dirs.size());
  for (const auto& folder : settings.project.include_dirs) flags.push_back("-I" + folder.string());
  for (const std::string& define : settings.project.defines) flags.push_back("-D" + define);
  const Settings::Names& more = settings.build_tools.preprocessor_flags;
  flags.insert(flags.end(), more.begin(), more.end());
  SC_ASSIGN_OR_RETURN(CompileCommands commands,
                      ReadCompileCommands(settings.project.compile_commands, added));
  options.build = std::move(commands.other);
  options.own_builds = std::move(commands.listed);
  return std::move(commands.notices);
}

std::set<std::string> ReplacedFor(const Linkage& linkage, const Settings& settings, Symbol entry) {
  std::set<std::string> names(settings.project.stubs.begin(), settings.project.stubs.end());
  names.insert(linkage.naked().begin(), linkage.naked().end());
  for (const std::string& own :
       {linkage.function(entry).name, settings.fixtures.init, settings.fixtures.oracle}) {
    names.erase(own);
  }
  return names;
}

absl::StatusOr<CUnit> MakeCUnit(const Linkage& linkage, const Settings& settings,
                                const UnitChoice& choice) {
  return UnitMaker(linkage, settings, choice).Run();
}

absl::StatusOr<CUnit> MakeCUnit(const Program& program, const Settings& settings) {
  const Linkage linkage(program);
  SC_ASSIGN_OR_RETURN(const Symbol entry, FindOneFunction(linkage, settings, "project.entrypoint",
                                                          settings.project.entrypoint, false));
  return MakeCUnit(Linkage(program, ReplacedFor(linkage, settings, entry)), settings,
                   {.entry = entry, .linked = LinkedFunctions(linkage, settings)});
}

}  // namespace seacoral
