// Tells which stretches of the source bear on the kernels. All do, but for the declarations that
// nothing imported depends on.

#ifndef CU2CL_LIB_FRONTEND_MACROS_RELEVANCE_H
#define CU2CL_LIB_FRONTEND_MACROS_RELEVANCE_H

#include "Clang.h"

#include <set>

namespace cu2cl::frontend {

class Relevance {
public:
  explicit Relevance(const clang::SourceManager &Sources) : Sources(Sources) {}

  /// Returns whether `D` is new.
  bool need(const clang::Decl *D);
  void need(clang::SourceRange Range);
  /// Call it once, when all that is needed is known.
  void classify(const clang::TranslationUnitDecl *Unit);

  /// A class counts by its members, so its own range is not here.
  llvm::ArrayRef<clang::SourceRange> needed() const { return Needed; }
  /// One of these can still hold a needed range, as a host function holds a device lambda.
  llvm::ArrayRef<clang::SourceRange> idle() const { return Idle; }
  llvm::ArrayRef<const clang::StaticAssertDecl *> assertions() const { return Assertions; }

  bool overlapsNeeded(clang::SourceRange Range) const { return overlaps(Needed, Range); }
  bool isInsideIdle(clang::SourceRange Range) const;
  /// Whether it touches a class or an enumeration that is not idle.
  bool overlapsType(clang::SourceRange Range) const { return overlaps(Types, Range); }

private:
  void classifyDeclaration(const clang::Decl *D);
  clang::SourceRange inFile(clang::SourceRange Range) const;
  bool overlaps(llvm::ArrayRef<clang::SourceRange> Ranges, clang::SourceRange Range) const;

  const clang::SourceManager &Sources;
  llvm::DenseSet<const clang::Decl *> Seen;
  /// An instantiation has the location of its pattern.
  std::set<clang::SourceLocation> Names;
  llvm::DenseSet<clang::SourceRange> Distinct;
  std::vector<clang::SourceRange> Needed, Idle, Types;
  std::vector<const clang::StaticAssertDecl *> Assertions;
};

} // namespace cu2cl::frontend

#endif
