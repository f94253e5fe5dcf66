// The import of a whole program: which functions are still to do, and who needs them.

#ifndef CU2CL_LIB_FRONTEND_PROGRAM_H
#define CU2CL_LIB_FRONTEND_PROGRAM_H

#include "Decls/Dispatch.h"
#include "Parse.h"
#include "cu2cl/Frontend/Import.h"
#include "cu2cl/IR/Walk.h"
#include "cu2cl/Support/TranslationDiagnostics.h"

namespace cu2cl::frontend {

class Unit;

/// A declaration, and the unit whose AST it is in.
template <class DeclType> struct InUnit {
  Unit *Owner = nullptr;
  const DeclType *Decl = nullptr;
};

class Program {
public:
  Program(const FrontendOptions &Options, ir::Module &M, Diagnostics &Diags);
  ~Program();

  ImportedProgram import();

  /// Queues the import of a function's body.
  void schedule(Unit &Owner, const clang::FunctionDecl *Definition, ir::Function *F);
  /// Records that the function being imported needs `Callee`.
  void noteUse(ir::Function *Callee, ir::Location At);
  /// Looks for the definition of a function or variable in the program's other units.
  InUnit<clang::NamedDecl> findElsewhere(llvm::StringRef Symbol);
  /// Reports an error in the function being imported. The chain of calls is added at the end.
  void refuse(const DiagnosticKind &Kind, ir::Location At, std::string Message);
  void markLibraryFile(const char *File) { LibraryFiles.insert(File); }

  const FrontendOptions &Options;
  ir::Module &M;
  Diagnostics &Diags;
  Dispatch Indirect;
  /// What several units may declare, by mangled name.
  llvm::StringMap<ir::Function *> LinkedFunctions;
  llvm::StringMap<ir::Variable *> LinkedVariables;
  llvm::StringMap<ir::Record *> LinkedRecords;
  llvm::StringMap<ir::Constant *> SpecializedMacros, OverridableMacros;
  /// The function being imported.
  ir::Function *Current = nullptr;

private:
  struct Job {
    InUnit<clang::FunctionDecl> Definition;
    ir::Function *F;
  };
  struct Use {
    ir::Function *User;
    ir::Location At;
  };
  struct Refusal {
    Diagnostic Report;
    ir::Function *In;
    bool InLibrary;
  };

  Unit *addUnit(const SourceInput &Input, llvm::ArrayRef<std::string> Instantiations);
  void parseLibraries();
  void importReachable();
  void importBodies();
  void reportParseErrors(Unit &U);
  void reportRefusals();
  void addCallChain(Refusal &R) const;
  std::vector<std::string> kernelsReaching(ir::Function *F) const;

  std::vector<std::unique_ptr<Unit>> Units;
  std::optional<llvm::StringMap<InUnit<clang::NamedDecl>>> LibraryDefinitions;
  std::deque<Job> Jobs;
  /// The first use of a function is on the shortest chain from a kernel.
  llvm::DenseMap<ir::Function *, std::vector<Use>> Uses;
  std::vector<Refusal> Refusals;
  llvm::DenseSet<const char *> LibraryFiles;
};

} // namespace cu2cl::frontend

#endif
