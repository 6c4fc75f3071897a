#include "lib/c/program/ast/sections.h"

#include "clang/AST/Attr.h"
#include "clang/Basic/CharInfo.h"
#include "lib/c/program/ast/body.h"

namespace seacoral {
namespace {

// Empty unless its name is an identifier, since only such a section gets symbols for its bounds.
std::string SectionOf(const clang::Decl& declaration) {
  const auto* section = declaration.getAttr<clang::SectionAttr>();
  return section != nullptr && clang::isValidAsciiIdentifier(section->getName())
             ? section->getName().str()
             : "";
}

void AddSectionEntries(const clang::DeclContext& scope, const Source& source,
                       std::map<std::string, Uses>& sections) {
  for (const clang::Decl* declaration : scope.decls()) {
    if (const auto* function = llvm::dyn_cast<clang::FunctionDecl>(declaration)) {
      AddSectionEntries(*function, source, sections);
    }
    const auto* entry = llvm::dyn_cast<clang::VarDecl>(declaration);
    const std::string section = entry != nullptr ? SectionOf(*entry) : "";
    if (section.empty() || DefinitionOf(*entry) != entry) continue;
    Uses& uses = sections[section];
    if (entry->isStaticLocal()) {
      Uses own = entry->hasInit() ? UsesOf(*entry->getInit(), source) : Uses();
      own.exposed.clear();  // That lists the entries. Its function has noted these already.
      AddUses(own, uses);
      continue;
    }
    // It is not listed as read: a table is what the program starts with, and no input.
    uses.written.insert(entry->getName().str());
    uses.exposed.insert(entry->getName().str());
  }
}

}  // namespace

bool IsSectionBound(const clang::VarDecl& variable) {
  const llvm::StringRef name = variable.getName();
  return (name.starts_with("__start_") || name.starts_with("__stop_")) &&
         variable.hasExternalStorage() && DefinitionOf(variable) == nullptr;
}

std::map<std::string, Uses> ReadSections(const Source& source) {
  std::map<std::string, Uses> sections;
  AddSectionEntries(*source.context().getTranslationUnitDecl(), source, sections);
  return sections;
}

}  // namespace seacoral
