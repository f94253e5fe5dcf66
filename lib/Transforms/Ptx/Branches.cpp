#include "Branches.h"
#include "llvm/ADT/StringExtras.h"

namespace cu2cl::ptx {
namespace {

using namespace ir;

/// The numbers of the braces that are open.
using ScopePath = llvm::SmallVector<unsigned>;

std::string identifierFor(llvm::StringRef Name) {
  std::string Identifier = "ptx_";
  llvm::copy_if(Name, std::back_inserter(Identifier),
                [](char C) { return llvm::isAlnum(C) || C == '_'; });
  return Identifier;
}

/// The label of `if (p) goto label;`.
const Label *guardedTarget(const Stmt *S) {
  return S->is(StmtKind::If) && S->Else.empty() && S->Body.size() == 1 &&
                 S->Body[0]->is(StmtKind::Goto)
             ? S->Body[0]->Target
             : nullptr;
}

/// Whether it found a branch that is the only one to its label, with no label between them.
bool structureOne(Module &M, Block &Code) {
  llvm::DenseMap<const Label *, unsigned> Uses;
  forEachStmt(Code, [&](Stmt *S) { Uses[S->Target] += S->is(StmtKind::Goto); });
  auto IsLabel = [](const Stmt *S) { return S->is(StmtKind::Label); };
  llvm::erase_if(Code, [&](const Stmt *S) { return IsLabel(S) && !Uses[S->Target]; });
  for (auto Branch = Code.begin(); Branch != Code.end(); ++Branch) {
    const Label *Target = guardedTarget(*Branch);
    if (!Target || Uses[Target] != 1)
      continue;
    auto Place = llvm::find_if(Code, [&](Stmt *S) { return IsLabel(S) && S->Target == Target; });
    auto First = std::min(Branch, Place), Last = std::max(Branch, Place);
    Block Between(First + 1, Last);
    if (llvm::any_of(Between, IsLabel))
      continue;
    Expr *Taken = (*Branch)->Value;
    *First = Place < Branch ? M.stmt(StmtKind::Do, Taken, Between)
                            : M.ifThen(M.logicalNot(Taken), Between);
    Code.erase(First + 1, Last + 1);
    return true;
  }
  return false;
}

} // namespace

Labels findLabels(Module &M, llvm::ArrayRef<Instruction> Text) {
  Labels Found;
  std::map<std::pair<ScopePath, llvm::StringRef>, Label *> Defined;
  std::vector<std::pair<const Instruction *, ScopePath>> Branches;
  ScopePath Open;
  for (auto [Index, I] : llvm::enumerate(Text)) {
    if (I.is("{"))
      Open.push_back(Index);
    else if (I.is("}") && !Open.empty())
      Open.pop_back();
    else if (I.is(":"))
      Found[&I] = Defined[{Open, I.Operands[0].Name}] =
          M.create(Label{identifierFor(I.Operands[0].Name)});
    else if (I.is("bra") && I.Operands.size() == 1)
      Branches.emplace_back(&I, Open);
  }
  for (auto &[Branch, Scope] : Branches) {
    llvm::StringRef Name = Branch->Operands[0].Name;
    while (!Scope.empty() && !Defined.count({Scope, Name}))
      Scope.pop_back();
    if (auto Target = Defined.find({Scope, Name}); Target != Defined.end())
      Found[Branch] = Target->second;
  }
  return Found;
}

void structureBranches(Module &M, Block &Code) {
  while (structureOne(M, Code))
    continue;
}

} // namespace cu2cl::ptx
