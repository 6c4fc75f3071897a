// Lists the functions of a unit that CBMC may read otherwise than Clang does, one to a line: the
// name, a space, and the construct with its place. It is a program of its own so that listing the
// plugins does not load Clang.
//
// usage: vet -- SOURCE FLAG... [-- SOURCE FLAG...]...
#include <iostream>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "allow_list.h"
#include "clang/AST/ASTContext.h"
#include "clang/Frontend/ASTUnit.h"
#include "clang/Tooling/Tooling.h"
#include "llvm/Support/MemoryBuffer.h"

namespace seacoral::cbmc {
namespace {

using Words = std::vector<std::string>;

// The declarations of all the sources, and which of them stand for the same thing.
class Unit {
 public:
  bool Add(const Words& command) {
    const auto text = llvm::MemoryBuffer::getFile(command[0]);
    if (!text) return false;
    std::unique_ptr<clang::ASTUnit> source = clang::tooling::buildASTFromCodeWithArgs(
        (*text)->getBuffer(), {command.begin() + 1, command.end()}, "labelled.c");
    if (source == nullptr || source->getDiagnostics().hasErrorOccurred()) return false;
    for (clang::Decl* declaration : source->getASTContext().getTranslationUnitDecl()->decls()) {
      if (IsPublic(*declaration)) {
        auto* named = llvm::cast<clang::NamedDecl>(declaration);
        public_[named->getName()].push_back(named);
      }
      auto* function = llvm::dyn_cast<clang::FunctionDecl>(declaration);
      if (function != nullptr && function->doesThisDeclarationHaveABody()) {
        functions_.push_back(function);
      }
    }
    sources_.push_back(std::move(source));
    return true;
  }

  void PrintObjections() {
    for (clang::FunctionDecl* function : functions_) {
      const std::string objection = ObjectionTo(*function);
      if (!objection.empty()) std::cout << function->getName().str() << " " << objection << "\n";
    }
  }

 private:
  static bool IsPublic(const clang::Decl& declaration) {
    return llvm::isa<clang::VarDecl, clang::FunctionDecl>(declaration) &&
           llvm::cast<clang::NamedDecl>(declaration).hasExternalFormalLinkage();
  }

  // To its body, or to a type, constant or variable that the body rests on. The functions that it
  // calls answer for their own bodies.
  std::string ObjectionTo(clang::FunctionDecl& function) {
    const Reading body = ReadBody(function);
    if (!body.objection.empty()) return body.objection;
    std::vector<clang::NamedDecl*> pending = body.uses;
    for (std::set<const clang::NamedDecl*> seen; !pending.empty();) {
      clang::NamedDecl* next = pending.back();
      pending.pop_back();
      if (!seen.insert(next).second) continue;
      const auto [known, is_new] = readings_.try_emplace(next);
      if (is_new) known->second = ReadDeclaration(*next);
      if (!known->second.objection.empty()) return known->second.objection;
      llvm::append_range(pending, known->second.uses);
      for (clang::Decl* other : next->redecls()) {
        pending.push_back(llvm::cast<clang::NamedDecl>(other));
      }
      if (IsPublic(*next)) llvm::append_range(pending, public_[next->getName()]);
    }
    return "";
  }

  std::vector<std::unique_ptr<clang::ASTUnit>> sources_;
  std::vector<clang::FunctionDecl*> functions_;
  std::map<llvm::StringRef, std::vector<clang::NamedDecl*>> public_;
  std::map<const clang::NamedDecl*, Reading> readings_;
};

int Vet(const Words& arguments) {
  std::vector<Words> commands;
  for (const std::string& argument : arguments) {
    if (argument == "--" || commands.empty()) commands.emplace_back();
    if (argument != "--") commands.back().push_back(argument);
  }
  Unit unit;
  for (const Words& command : commands) {
    if (command.empty() || !unit.Add(command)) return 1;
  }
  unit.PrintObjections();
  return std::cout.flush() ? 0 : 1;
}

}  // namespace
}  // namespace seacoral::cbmc

int main(int argc, char** argv) { return seacoral::cbmc::Vet({argv + 1, argv + argc}); }
