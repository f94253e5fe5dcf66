// Gives everything a name that is legal in OpenCL C and unique where it is visible. A name changes
// only if it is reserved, or if two things would share it.
//
//     local, step           ->   local_, step_
//     sum<int>, sum<float>  ->   sum_int, sum_float

#include "NameParts.h"
#include "Passes.h"
#include "cu2cl/IR/Declarations.h"
#include "cu2cl/IR/ReservedNames.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

namespace cu2cl::ir {
namespace {

using llvm::StringRef;
using NameSet = llvm::StringSet<>;

std::string legalized(StringRef Proposed, bool IsOrdinary) {
  // C keeps these for the implementation.
  if (Proposed.starts_with("__") ||
      (Proposed.size() > 1 && Proposed[0] == '_' && llvm::isUpper(Proposed[1])) ||
      Proposed.starts_with("_cl_"))
    Proposed = Proposed.ltrim('_');
  std::string Name;
  for (char C : Proposed)
    Name += llvm::isAlnum(C) || C == '_' ? std::string(1, C)
                                         : llvm::utohexstr(uint8_t(C), /*LowerCase=*/true);
  if (Name.empty() || llvm::isDigit(Name[0]))
    Name = "v" + Name;
  // The helpers' prefix is taken off cu2cl's own functions, and so kept from the user's.
  while (StringRef(Name).starts_with("cu2cl_") && Name.size() > 6 && llvm::isAlpha(Name[6]))
    Name.erase(0, StringRef(Name).starts_with("cu2cl_builtin_") ? 14 : 6);
  return isReservedWord(Name) || (IsOrdinary && isBuiltinFunction(Name)) ? Name + "_" : Name;
}

/// `Number` is the suffix to try first, and becomes the one after the last that was tried.
std::string firstFree(const std::string &Name, unsigned &Number,
                      llvm::function_ref<bool(const std::string &)> IsTaken) {
  std::string Candidate = Name;
  while (IsTaken(Candidate))
    Candidate = StringRef(Name).rtrim('_').str() + "_" + std::to_string(Number++);
  return Candidate;
}

std::string firstFree(const std::string &Name,
                      llvm::function_ref<bool(const std::string &)> IsTaken) {
  unsigned Number = 2;
  return firstFree(Name, Number, IsTaken);
}

class LocalNamer {
public:
  LocalNamer(const NameSet &Macros, Function *F) : Macros(Macros), F(F) {
    forEachVariable(F, [&](Variable *Var) {
      Var->Name = legalized(Var->Name, /*IsOrdinary=*/true);
      Written.insert(Var->Name);
      noteType(Var->Ty);
    });
    noteType(F->Result);
    forEachExpr(F->Body, [&](Expr *&E) { noteGlobals(E); });
    forEachStmt(F->Body, [&](Stmt *S) {
      if (!S->Const)
        return;
      Globals.insert(S->Const->Name);
      noteType(S->Const->Ty);
      forEachExpr(S->Const->Value, [&](Expr *&E) { noteGlobals(E); });
    });
  }

  void run() {
    Scopes.emplace_back();
    reserveWrittenNames(F->Body);
    for (Variable *Parameter : F->Parameters)
      declare(Parameter, {});
    statements(F->Body);
    NameSet Labels;
    forEachStmt(F->Body, [&](Stmt *S) {
      if (S->is(StmtKind::Label))
        S->Target->Name =
            firstFree(legalized(S->Target->Name, false), [&](const std::string &Name) {
              return Macros.contains(Name) || !Labels.insert(Name).second;
            });
    });
  }

private:
  struct Scope {
    llvm::StringMap<Variable *> Variables;
    /// Names that the user declares here, which the translator's own variables leave free.
    NameSet Reserved;
  };

  llvm::StringMap<unsigned> NextNumber;

  void noteType(const Type *Ty) {
    for (; Ty; Ty = Ty->Element) {
      if (Ty->Sugar || Ty->Rec)
        Globals.insert(Ty->Sugar ? Ty->Sugar->Name : Ty->Rec->Name);
      if (Expr *Count = Ty->CountExpr)
        forEachExpr(Count, [&](Expr *&E) { noteGlobals(E); });
    }
  }

  void noteGlobals(const Expr *E) {
    if (E->Callee || E->Const || (E->Var && E->Var->Kind == Storage::Baked))
      Globals.insert(E->Callee ? E->Callee->Name : E->Const ? E->Const->Name : E->Var->Name);
    if (E->Const && E->Const->IsMacro && E->Const->Value && !E->Const->Predefined &&
        Expanded.insert(E->Const).second)
      forEachExpr(E->Const->Value, [&](Expr *&Part) { noteGlobals(Part); });
    if (E->is(Op::Cast) || E->is(Op::List) || E->Measured)
      noteType(E->Measured ? E->Measured : E->Ty);
  }

  void reserveWrittenNames(Statements Body) {
    for (const Stmt *S : Body)
      if (S->Var && S->Var->Loc)
        Scopes.back().Reserved.insert(S->Var->Name);
  }

  /// `Reach` is the code in which the variable is visible.
  void declare(Variable *Var, Statements Reach) {
    std::string Proposed = Var->Name;
    // Looking for gaps among many numbers would take quadratic time.
    constexpr unsigned FewNumbers = 16;
    unsigned &Number = NextNumber[Proposed];
    Number = Number > FewNumbers ? Number : 2;
    Var->Name = firstFree(Proposed, Number, [&](const std::string &Name) {
      if (Macros.contains(Name) || Globals.contains(Name) ||
          Scopes.back().Variables.contains(Name) || (Name != Proposed && Written.contains(Name)) ||
          (!Var->Loc && Scopes.back().Reserved.contains(Name)))
        return true;
      for (const Scope &Outer : llvm::reverse(Scopes))
        if (const Variable *Hidden = Outer.Variables.lookup(Name))
          return contains(Reach, [&](const Expr *E) { return E->Var == Hidden; });
      return false;
    });
    Scopes.back().Variables[Var->Name] = Var;
  }

  void statements(Statements Body) {
    for (auto [Index, S] : llvm::enumerate(Body)) {
      if (S->Var)
        declare(S->Var, Body.drop_front(Index));
      // The preprocessor's branches open no scope, but each may declare the same names.
      Scopes.emplace_back();
      for (Stmt *Start : S->Init) {
        if (Start->Var)
          declare(Start->Var, S);
        else
          statements(Start);
      }
      for (Block *Nested : {&S->Body, &S->Else}) {
        if (!S->is(StmtKind::ByTarget))
          Scopes.emplace_back();
        reserveWrittenNames(*Nested);
        statements(*Nested);
        if (!S->is(StmtKind::ByTarget))
          Scopes.pop_back();
      }
      Scope Own = std::move(Scopes.back());
      Scopes.pop_back();
      if (S->is(StmtKind::ByTarget))
        for (auto &Entry : Own.Variables)
          Scopes.back().Variables[Entry.first()] = Entry.second;
    }
  }

  const NameSet &Macros;
  Function *F;
  /// The names at file scope that the function uses, and those of its own variables.
  NameSet Globals, Written;
  llvm::DenseSet<const Constant *> Expanded;
  std::vector<Scope> Scopes;
};

void nameFields(Record *Rec, const NameSet &Macros, NameSet &Taken) {
  for (Field &F : Rec->Fields)
    if (F.Ty->isRecord() && F.Ty->Rec->Anonymous)
      nameFields(F.Ty->Rec, Macros, Taken);
    else
      F.Name = firstFree(legalized(F.Name, /*IsOrdinary=*/false), [&](const std::string &Name) {
        return Macros.contains(Name) || !Taken.insert(Name).second;
      });
}

/// Several functions can declare one, and it has the same name in all.
void nameLocalConstants(const Module &M, llvm::ArrayRef<Constant *> Locals,
                        const NameSet &AtFileScope) {
  if (Locals.empty())
    return;
  llvm::DenseMap<const Constant *, llvm::SmallVector<const Function *, 1>> Users;
  for (const Function *F : functionsOf(M))
    forEachStmt(F->Body, [&](Stmt *S) {
      if (S->Const)
        Users[S->Const].push_back(F);
    });
  llvm::DenseMap<const Function *, NameSet> Given;
  for (Constant *Const : Locals) {
    Const->Name =
        firstFree(legalized(Const->Name, /*IsOrdinary=*/true), [&](const std::string &Name) {
          return AtFileScope.contains(Name) || llvm::any_of(Users[Const], [&](const Function *F) {
                   return Given[F].contains(Name);
                 });
        });
    for (const Function *F : Users[Const])
      Given[F].insert(Const->Name);
  }
}

/// A macro would also replace these where the printer writes them.
bool isPrintedWord(StringRef Name) {
  return llvm::is_contained(
      {"x", "y", "z", "w", "unroll", "packed", "aligned", "may_alias", "always_inline"}, Name);
}

} // namespace

void assignNames(Module &M, Reporter &) {
  // A guard must not take a driver's macro for the user's, nor a kernel's name from it.
  llvm::erase_if(M.FixedMacros, [&](const Constant *Guard) {
    return !Guard->Value &&
           (legalized(Guard->Name, /*IsOrdinary=*/true) != Guard->Name ||
            llvm::any_of(M.Kernels, [&](Function *Kernel) { return Kernel->Name == Guard->Name; }));
  });
  std::vector<Declaration> Declarations = declarationsOf(M);
  // Kernels, and macros that users set, are an interface: they choose first.
  std::vector<Entity *> Fixed, Free;
  std::vector<Constant *> Locals, FunctionMacros;
  llvm::DenseSet<const Entity *> IsMacro;
  for (const Declaration &D : Declarations)
    std::visit(
        [&](auto Item) {
          if constexpr (std::is_same_v<decltype(Item), Constant *>) {
            if (Item->IsLocal || Item->Parameters)
              return (Item->IsLocal ? Locals : FunctionMacros).push_back(Item);
            (Item->Overridable || Item->Required ? Fixed : Free).push_back(Item);
            if (Item->IsMacro)
              IsMacro.insert(Item);
          } else if constexpr (std::is_same_v<decltype(Item), Function *>) {
            (Item->IsKernel ? Fixed : Free).push_back(Item);
          } else if constexpr (std::is_same_v<decltype(Item), Record *>) {
            if (!Item->Anonymous)
              Free.push_back(Item);
          } else if constexpr (std::is_pointer_v<decltype(Item)>) {
            Free.push_back(Item);
          }
        },
        D);
  // `autodiff_sin` says more than `sin_`.
  for (Entity *E : Free)
    if (isBuiltinFunction(E->Name) && !E->Scope.empty())
      E->Name = std::exchange(E->Scope, "") + "_" + E->Name;
  for (Entity *E : llvm::concat<Entity *>(Fixed, Free))
    E->Stem = legalized(E->Stem.empty() ? E->Name : E->Stem, /*IsOrdinary=*/true);
  joinNameParts(Free, M.Kernels);

  // A macro would replace a member's name too, and members are what the host's code names.
  NameSet Taken, Macros, Members;
  for (const Declaration &D : Declarations)
    if (auto *const *Rec = std::get_if<Record *>(&D))
      for (const Field &F : (*Rec)->Fields)
        Members.insert(F.Name);
  for (Entity *E : llvm::concat<Entity *>(Fixed, Free)) {
    E->Name = firstFree(legalized(E->Name, /*IsOrdinary=*/true), [&](const std::string &Name) {
      return (IsMacro.contains(E) &&
              (isPrintedWord(Name) || (Members.contains(Name) && !llvm::is_contained(Fixed, E)))) ||
             !Taken.insert(Name).second;
    });
    if (IsMacro.contains(E))
      Macros.insert(E->Name);
  }
  // Such a macro replaces only a name before a parenthesis, which is one at file scope.
  for (Constant *Macro : FunctionMacros)
    Macro->Name =
        firstFree(legalized(Macro->Name, /*IsOrdinary=*/true), [&](const std::string &Name) {
          return isPrintedWord(Name) || !Taken.insert(Name).second;
        });
  nameLocalConstants(M, Locals, Taken);
  for (const Declaration &D : Declarations) {
    if (auto *const *Rec = std::get_if<Record *>(&D); Rec && !(*Rec)->Anonymous) {
      NameSet Own;
      nameFields(*Rec, Macros, Own);
    }
    if (auto *const *F = std::get_if<Function *>(&D))
      for (Function *Version : versionsOf(*F)) {
        Version->Name = (*F)->Name;
        LocalNamer(Macros, Version).run();
      }
  }
}

} // namespace cu2cl::ir
