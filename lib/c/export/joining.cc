// Puts the tests of several functions into one program.

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "lib/c/export/test_program.h"
#include "lib/c/unit/c_text.h"
#include "lib/support/text.h"

namespace seacoral {
namespace {

using Definition = Inclusion::Definition;

template <typename Program>
auto InclusionsOf(Program& program) {
  std::vector all = {&program.home};
  for (auto& other : program.others) all.push_back(&other);
  return all;
}

// Whether the program has a stub of that name which is not this one.
bool Clashes(const TestProgram& program, const Inclusion& where, const Definition& stub) {
  return std::ranges::any_of(InclusionsOf(program), [&](const Inclusion* inclusion) {
    const auto same = std::ranges::find(inclusion->stubs, stub.name, &Definition::name);
    return same != inclusion->stubs.end() &&
           (same->text != stub.text || inclusion->path != where.path);
  });
}

void Rename(const std::map<std::string, std::string>& names, TestProgram& program) {
  const auto rename = [&](std::string& text) { text = ReplaceIdentifiers(text, names); };
  for (Inclusion* inclusion : InclusionsOf(program)) {
    std::ranges::for_each(inclusion->restoring, rename);
    for (Definition& stub : inclusion->stubs) {
      rename(stub.name);
      rename(stub.text);
    }
  }
  for (std::vector<CTest>* tests : {&program.tests, &program.findings}) {
    for (CTest& test : *tests) {
      for (auto& [source, text] : test.elsewhere) rename(text);
      for (TestLines& paragraph : test.paragraphs) {
        for (TestLine& statement : paragraph) {
          rename(statement.code);
          rename(statement.expected);
        }
      }
    }
  }
}

// Two functions may each have a callback of one name and of different types.
void RenameClashingCallbacks(const TestProgram& program, TestProgram& other) {
  std::map<std::string, std::string> names;
  for (const Inclusion* inclusion : InclusionsOf(other)) {
    for (const Definition& stub : inclusion->stubs) {
      if (!stub.is_callback || !Clashes(program, *inclusion, stub)) continue;
      for (const char* ending : {"", "_answers", "_answers_given"})
        names[stub.name + ending] =
            absl::StrCat(Identifier(other.function), "_", stub.name, ending);
    }
  }
  if (!names.empty()) Rename(names, other);
}

bool CanJoin(const TestProgram& program, const TestProgram& other) {
  if (program.home.path != other.home.path || program.linking != other.linking) return false;
  for (const Inclusion* theirs : InclusionsOf(other)) {
    for (const Inclusion* ours : InclusionsOf(program)) {
      if (ours->path == theirs->path && ours->flags != theirs->flags) return false;
    }
    const auto clashes = [&](const Definition& stub) { return Clashes(program, *theirs, stub); };
    if (std::ranges::any_of(theirs->stubs, clashes)) return false;
  }
  const auto has_namesake = [&](const std::vector<CTest>& ours, const std::vector<CTest>& theirs) {
    return std::ranges::find_first_of(ours, theirs, {}, &CTest::name, &CTest::name) != ours.end();
  };
  return !has_namesake(program.tests, other.tests) &&
         !has_namesake(program.findings, other.findings) &&
         std::ranges::all_of(other.undefined_globals, [&](const auto& global) {
           const auto same = program.undefined_globals.find(global.first);
           return same == program.undefined_globals.end() || same->second == global.second;
         });
}

template <typename Item, typename Key = std::identity>
void AddMissing(const std::vector<Item>& more, std::vector<Item>& items, Key key = {}) {
  const std::vector<Item> known = items;
  for (const Item& item : more) {
    if (std::ranges::count(known, std::invoke(key, item), key) == 0) items.push_back(item);
  }
}

void JoinInclusions(Inclusion other, Inclusion& inclusion) {
  AddMissing(other.before, inclusion.before);
  inclusion.macros_in_the_way.merge(other.macros_in_the_way);
  std::erase_if(inclusion.imports,
                [&](const std::string& name) { return !other.imports.contains(name); });
  AddMissing(other.declarations, inclusion.declarations);
  AddMissing(other.stubs, inclusion.stubs, &Definition::name);
  AddMissing(other.table_entries, inclusion.table_entries);
  AddMissing(other.restoring, inclusion.restoring);
}

}  // namespace

bool TestProgram::Join(TestProgram other) {
  RenameClashingCallbacks(*this, other);
  if (!CanJoin(*this, other)) return false;
  JoinInclusions(std::move(other.home), home);
  // From the last, so that each new source goes before the one that follows it in its own program.
  auto next = others.end();
  std::ranges::reverse(other.others);
  for (const Inclusion& theirs : other.others) {
    const auto same = std::ranges::find(others, theirs.path, &Inclusion::path);
    if (same != others.end()) JoinInclusions(theirs, *same);
    next = same != others.end() ? same : others.insert(next, theirs);
  }
  std::ranges::move(other.tests, std::back_inserter(tests));
  std::ranges::move(other.findings, std::back_inserter(findings));
  if (other.headers.empty()) headers.clear();
  undefined_globals.merge(other.undefined_globals);
  AddMissing(other.link_flags, link_flags);
  timeout = std::max(timeout, other.timeout);
  has_static_locals |= other.has_static_locals;
  stays_in_process &= other.stays_in_process;
  counts_blocks &= other.counts_blocks;
  return true;
}

}  // namespace seacoral
