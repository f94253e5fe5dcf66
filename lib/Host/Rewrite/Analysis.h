// The steps that turn a parsed unit into a UnitAnalysis.

#ifndef CU2CL_LIB_HOST_REWRITE_ANALYSIS_H
#define CU2CL_LIB_HOST_REWRITE_ANALYSIS_H

#include "Places.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/DenseSet.h"

namespace cu2cl::host {

struct ParsedUnit {
  clang::ASTContext &Context;
  Places Where;
  llvm::StringRef Root;
  UnitAnalysis &Result;
  /// Where the lambdas are that some kernel is instantiated with.
  llvm::DenseSet<clang::SourceLocation> KernelLambdas;
};

/// Visits the user's declarations and their instantiations.
class UserCodeVisitor : public clang::DynamicRecursiveASTVisitor {
public:
  explicit UserCodeVisitor(ParsedUnit &Unit) : Unit(Unit) {
    ShouldVisitTemplateInstantiations = true;
  }

  bool TraverseDecl(clang::Decl *D) override {
    return !D ||
           !(llvm::isa<clang::TranslationUnitDecl>(D) ||
             Unit.Where.isInUserCode(D->getLocation())) ||
           clang::DynamicRecursiveASTVisitor::TraverseDecl(D);
  }

protected:
  ParsedUnit &Unit;
};

/// Clang adds CUDA's attributes to lambdas and constexpr functions by itself.
template <class Attribute> bool isMarked(const clang::Decl &D) {
  return llvm::any_of(D.specific_attrs<Attribute>(),
                      [](const Attribute *Mark) { return !Mark->isImplicit(); });
}

inline bool isKernel(const clang::FunctionDecl &Function) {
  return Function.hasAttr<clang::CUDAGlobalAttr>();
}

inline bool isDeviceOnly(const clang::Decl &D) {
  return isMarked<clang::CUDADeviceAttr>(D) && !isMarked<clang::CUDAHostAttr>(D);
}

/// Lists the unit's kernels, its device variables, and what it defines and needs when linked.
void collectSymbols(ParsedUnit &Unit);

/// Decides what becomes of each piece of device code. Call it after `collectSymbols`.
void planDeviceCode(ParsedUnit &Unit);

/// Records that a C or C++ unit compiles its headers' functions, whatever nvcc took them for.
void keepHostFunctions(ParsedUnit &Unit);

/// Makes a kernel's definition a stub that enqueues the kernel.
void planKernelStub(const clang::FunctionDecl &Kernel, ParsedUnit &Unit);

/// What the host keeps of a lambda that runs on the device. Libraries such as Thrust ask for its
/// result's type, and call it on the host if they may.
enum class LambdaForm { Captures, WithResult, WithBody };
LambdaForm lambdaForm(const clang::CXXRecordDecl &Closure, ParsedUnit &Unit);

/// Replaces a lambda that runs on the device with its form for the host.
void planDeviceLambda(const clang::LambdaExpr &Lambda, ParsedUnit &Unit);

/// The template argument that tells this lambda's `cu2cl::DeviceLambda` from all others.
std::string lambdaId(const clang::CXXRecordDecl &Closure, const ParsedUnit &Unit);

/// Why `cu2cl::DeviceLambda` cannot stand for the closure. Empty if it can.
std::string lambdaObstacle(const clang::CXXRecordDecl &Closure, const ParsedUnit &Unit);

} // namespace cu2cl::host

#endif
