// Imports the declarations of one translation unit, each when it is first needed.

#ifndef CU2CL_LIB_FRONTEND_UNIT_H
#define CU2CL_LIB_FRONTEND_UNIT_H

#include "Macros/Expansions.h"
#include "Macros/Importer.h"
#include "Macros/Retuning.h"
#include "Program.h"
#include "Syntax.h"

namespace cu2cl::frontend {

/// Where a bit-field lies: in a field that is an unsigned integer, or an array of them.
struct BitRange {
  unsigned Storage;
  uint64_t Offset;
  unsigned Width;
};

class Unit {
public:
  Unit(Program &Whole, const SourceInput &Input, std::unique_ptr<ParsedUnit> Source);

  Program &Whole;
  ir::Module &M;
  std::unique_ptr<ParsedUnit> Parsed;
  clang::ASTContext &Context;
  const clang::SourceManager &Sources;
  MacroImporter Macros;
  ExpansionMarker Expansions;

  // Unit.cpp
  ir::Location location(clang::SourceLocation Loc);
  /// Sets an entity's location and order.
  void place(clang::SourceLocation Loc, ir::Entity &Out);
  bool isLibrary(const clang::Decl *D) const;
  bool covers(clang::SourceRange Range, clang::SourceLocation Loc) const;
  std::string symbol(const clang::NamedDecl *D);
  /// The symbol, made unique to this unit if the declaration is private to it.
  std::string linkName(const clang::NamedDecl *D);
  void refuse(const DiagnosticKind &Kind, clang::SourceLocation At, std::string Message);
  /// Records that the kernels need `D`, so an error in it matters. `F` is its translation.
  void noteImported(const clang::Decl *D, ir::Function *F = nullptr);
  /// Clang makes up a type or a value for what has errors, so those matter beyond imported code.
  void noteDependencies();
  /// Whether the kernels need the code at `Loc`, and the function that it is in.
  std::optional<ir::Function *> importedAt(clang::SourceLocation Loc) const;

  // Types.cpp
  /// References become pointers.
  const ir::Type *type(clang::QualType T, clang::SourceLocation At);
  /// `Ty` with the array sizes that `Written` spells.
  const ir::Type *withWrittenSizes(const ir::Type *Ty, const clang::TypeSourceInfo *Written,
                                   struct Body *Scope = nullptr);
  bool isRepresentable(clang::QualType T) const;

  // Records.cpp
  ir::Record *record(const clang::RecordDecl *D);
  /// Empty members and bases take no field.
  std::optional<unsigned> fieldIndex(const clang::FieldDecl *Field);
  std::optional<unsigned> baseIndex(const clang::CXXRecordDecl *Derived,
                                    const clang::CXXRecordDecl *Base);
  BitRange bitRange(const clang::FieldDecl *Field);

  // BitFields.cpp
  ir::Function *bitFieldGetter(const clang::FieldDecl *Field);
  /// It returns what the field then holds.
  ir::Function *bitFieldSetter(const clang::FieldDecl *Field);

  // Globals.cpp
  /// A variable that is not automatic.
  ir::Variable *global(const clang::VarDecl *D);
  /// The value of an enumerator or of a constant number, by name where it has a useful one.
  /// An automatic variable has one only if its first use is `Named`.
  ir::Expr *constant(const clang::ValueDecl *D, bool Named = false);
  bool isImportedConstant(const clang::ValueDecl *D) const {
    return Constants.contains(D->getCanonicalDecl());
  }

  // Values.cpp
  ir::Expr *constantValue(const clang::APValue &Value, clang::QualType T, clang::SourceLocation At);

  // Signatures.cpp
  ir::Function *function(const clang::FunctionDecl *D, clang::SourceLocation UsedAt);
  /// A function's signature, with no body yet.
  ir::Function *declareFunction(const clang::FunctionDecl *D);
  /// The device functions of that name in the global namespace.
  llvm::SmallVector<const clang::FunctionDecl *, 4> lookUp(llvm::StringRef Name);
  /// A function of cu2cl/lowering.h.
  ir::Function *support(llvm::StringRef Name, clang::SourceLocation UsedAt);
  const ir::Type *wideIntegerType();

private:
  class RecordBuilder;
  class ValueBuilder;

  const ir::Type *unqualifiedType(clang::QualType T, clang::SourceLocation At);
  const ir::Type *withTypedefName(const ir::Type *Ty, clang::QualType T);
  ir::Constant *namedConstant(const clang::ValueDecl *D, ir::Expr *Value);
  ir::Expr *initialValue(const clang::APValue &Value, clang::QualType T, clang::SourceLocation At);
  void initializeGlobal(const clang::VarDecl *D, ir::Variable *Var);

  std::string Path;
  std::unique_ptr<clang::MangleContext> Mangler;
  std::vector<std::pair<clang::SourceRange, ir::Function *>> Imported;
  std::vector<const clang::RecordDecl *> ImportedClasses;
  llvm::DenseMap<const char *, const char *> FileNames;
  llvm::DenseMap<const clang::Decl *, ir::Record *> Records;
  llvm::DenseMap<const clang::Decl *, ir::Typedef *> Typedefs;
  llvm::DenseMap<const clang::Decl *, ir::Function *> Functions, Getters, Setters;
  llvm::DenseMap<const clang::Decl *, ir::Variable *> Globals;
  /// What stands for each constant: its name, or its value.
  llvm::DenseMap<const clang::Decl *, ir::Expr *> Constants;
  /// By record and member, where a member is a field or a base class.
  llvm::DenseMap<std::pair<const clang::Decl *, const clang::Decl *>, unsigned> FieldIndices;
  llvm::DenseMap<const clang::FieldDecl *, BitRange> BitRanges;
};

bool hasErrors(const Unit &U, const clang::FunctionDecl *D);

/// The text after `Prefix` in one of cu2cl's annotations on `D`.
std::optional<llvm::StringRef> annotation(const clang::Decl *D, llvm::StringRef Prefix);

/// The number of components, if `D` is one of CUDA's vector types.
std::optional<unsigned> vectorShape(const Unit &U, const clang::RecordDecl *D);

bool isWideInteger(clang::QualType T);
/// Whether the result or an operand has 128 bits.
bool usesWideIntegers(const clang::Expr *E);

/// Declared __device__ or __constant__, or a texture or surface reference.
bool isDeviceVariable(const clang::VarDecl *D);

} // namespace cu2cl::frontend

#endif
