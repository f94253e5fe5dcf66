#include "Passes.h"
#include "llvm/ADT/MapVector.h"

namespace cu2cl::ir {
namespace {

struct Call {
  const Function *Caller;
  Location At;
};

/// For each function that the kernel reaches, the call on the shortest chain to it.
llvm::MapVector<const Function *, Call> firstCalls(const Function *Kernel) {
  llvm::MapVector<const Function *, Call> Calls;
  Calls[Kernel] = {};
  for (size_t I = 0; I < Calls.size(); ++I) {
    const Function *F = Calls.begin()[I].first;
    forEachExpr(F->Body, [&](Expr *&E) {
      if (E->Callee)
        Calls.try_emplace(E->Callee, Call{F, E->Loc});
    });
  }
  return Calls;
}

} // namespace

void Reporter::report(Severity Level, const DiagnosticKind &Kind, const Function *In, Location At,
                      std::string Message) {
  Position Where = (At ? At : In->Loc).position();
  auto Same = llvm::find_if(Diags.all(), [&](const Diagnostic &D) {
    return D.Kind == &Kind && D.Where.Line == Where.Line && D.Where.File == Where.File;
  });
  Diagnostic &D =
      Same != Diags.all().end()
          ? *Same
          : Diags.all().emplace_back(Diagnostic{Level, &Kind, Where, std::move(Message)});
  for (const Function *Kernel : M.Kernels) {
    auto Calls = firstCalls(Kernel);
    if (!Calls.contains(In) || llvm::is_contained(D.Kernels, Kernel->Symbol))
      continue;
    for (Call Step = Calls[In]; D.Kernels.empty() && Step.Caller; Step = Calls[Step.Caller])
      if (Step.At && !Step.Caller->IsLibrary)
        D.note(Step.At.position(), std::string("called from ") +
                                       (Step.Caller->IsKernel ? "kernel '" : "'") +
                                       Step.Caller->CudaName + "'");
    D.Kernels.push_back(Kernel->Symbol);
  }
}

void Reporter::error(const DiagnosticKind &Kind, const Function *In, Location At,
                     std::string Message) {
  report(Severity::Error, Kind, In, At, std::move(Message));
}

void Reporter::warning(const DiagnosticKind &Kind, const Function *In, Location At,
                       std::string Message) {
  report(Severity::Warning, Kind, In, At, std::move(Message));
}

} // namespace cu2cl::ir
