#include "Conversions.h"

namespace cu2cl::ir {

Expr *Conversions::convert(Expr *Value, const Type *To) {
  if (sameType(Value->Ty, To) || Value->is(Op::String))
    return Value;
  if (Value->is(Op::List)) {
    for (auto [Index, Part] : llvm::enumerate(Value->Operands))
      Part = convert(Part, To->isArray()
                               ? To->Element
                               : To->Rec->Fields[To->Rec->IsUnion ? Value->Index : Index].Ty);
    Value->Ty = M.valueType(To);
    return Value;
  }
  if (!To->isRecord())
    return M.convert(Value, To);
  Function *&F = Functions[{Value->Ty->Rec, To->Rec}];
  if (!F) {
    Variable *From = M.variable("from", M.valueType(Value->Ty)),
             *Result = M.variable("to", M.valueType(To));
    F = M.helperFunction("to_" + To->Rec->Name, To, {From});
    F->TemplateSuffix = To->Rec->TemplateSuffix;
    F->SpaceSuffix = To->Rec->SpaceSuffix;
    F->Body = {M.declare(Result)};
    for (auto [Index, Member] : llvm::enumerate(To->Rec->Fields))
      // Converting the bool of a union would change the bytes of its other members.
      if (!To->Rec->IsUnion || !Member.Ty->leaf()->isBool() || To->size() == 1)
        assign(M.member(M.ref(Result), Index), M.member(M.ref(From), Index), F->Body);
    F->Body.push_back(M.stmt(StmtKind::Return, M.ref(Result)));
  }
  return M.call(F, Value);
}

void Conversions::assign(Expr *Target, Expr *Source, Block &Out) {
  if (!Target->Ty->isArray())
    return Out.push_back(M.store(Target, convert(Source, Target->Ty)));
  Variable *Counter = M.variable("i", M.intType());
  Block Each;
  assign(M.subscript(Target, M.ref(Counter)), M.subscript(Source, M.ref(Counter)), Each);
  Out.push_back(M.countingLoop(Counter, M.integer(0), M.countOf(Target->Ty), std::move(Each)));
}

} // namespace cu2cl::ir
