// OpenCL C has no function pointers. A function or a vtable becomes a number, and a call through
// one becomes a switch over all that the program can name.

#ifndef CU2CL_LIB_FRONTEND_DECLS_DISPATCH_H
#define CU2CL_LIB_FRONTEND_DECLS_DISPATCH_H

#include "Clang.h"
#include "cu2cl/IR/Module.h"

namespace cu2cl::frontend {

class Program;
class Unit;

struct Subobject {
  const clang::CXXRecordDecl *Class;
  int64_t Offset;
};
/// From a whole object down to one of its bases.
using SubobjectPath = llvm::SmallVector<Subobject, 4>;

/// Visits the class and each of its bases, direct or not, that has virtual functions.
void forEachDynamicSubobject(const clang::CXXRecordDecl *Class,
                             llvm::function_ref<void(const SubobjectPath &)> Visit);

class Dispatch {
public:
  explicit Dispatch(Program &Whole) : Whole(Whole) {}

  ir::Expr *functionNumber(Unit &U, const clang::FunctionDecl *D, clang::SourceLocation At);
  /// A function's number or a field's offset. `Member` may be null.
  ir::Expr *memberPointer(Unit &U, const clang::ValueDecl *Member, clang::QualType T,
                          clang::SourceLocation At);
  /// What the part of a `Class` at `Offset` holds in place of a vtable pointer.
  ir::Expr *vtable(Unit &U, const clang::CXXRecordDecl *Class, int64_t Offset);

  /// Takes a function's number, then its arguments.
  ir::Function *pointerCall(Unit &U, clang::QualType Pointer, clang::SourceLocation At);
  /// Has the signature of `Method`. With `Deletes`, it frees the object after its destructor.
  ir::Function *virtualCall(Unit &U, const clang::CXXMethodDecl *Method, clang::SourceLocation At,
                            bool Deletes = false);

  bool hasCalls() const { return !PointerCalls.empty() || !VirtualCalls.empty(); }
  /// The kernels of another unit can hand over their functions and objects through memory.
  void addTargetsOf(Unit &Other);

  /// Adds the cases that have become possible. Returns whether there were any.
  bool extend();

private:
  struct Candidate {
    ir::Function *F;
    ir::Constant *Number;
  };
  struct Switch {
    ir::Function *F = nullptr;
    ir::Stmt *Cases = nullptr;
    /// How many candidates or classes it has considered.
    size_t Done = 0;
    /// For a virtual call: the class, and the function's name and type.
    std::string Class, Method;
    bool Deletes = false;
  };

  ir::Expr *kernelNumber(Unit &U, const clang::FunctionDecl *D, clang::SourceLocation At);
  /// The same in two files only for the same function or class.
  std::string identityOf(Unit &U, const clang::NamedDecl *D);
  ir::Constant *number(const std::string &Key, const ir::Entity &Named, llvm::StringRef Suffix);
  void addClass(Unit &U, const clang::CXXRecordDecl *Class);
  void start(Switch &S, ir::Function *F, ir::Expr *Selector);
  void addCase(Switch &S, ir::Expr *Value, ir::Expr *Call, ir::Expr *After = nullptr);
  void addOverriders(Switch &S, Unit &U, const clang::CXXRecordDecl *Class);

  Program &Whole;
  std::string FileIdentity;
  std::map<std::string, ir::Constant *> Numbers;
  /// By the mangled function type.
  std::map<std::string, std::vector<Candidate>> Candidates;
  std::map<std::string, Switch> PointerCalls, VirtualCalls;
  std::vector<std::pair<Unit *, const clang::CXXRecordDecl *>> Classes;
  llvm::StringSet<> ClassKeys;
  /// The functions of other units, by type, until a call of that type needs them.
  std::map<std::string, std::vector<std::pair<Unit *, const clang::FunctionDecl *>>> Foreign;
};

} // namespace cu2cl::frontend

#endif
