#include "cu2cl/IR/Inspect.h"
#include "cu2cl/IR/Walk.h"
#include "llvm/Support/raw_ostream.h"

namespace cu2cl::ir {
namespace {

const char *const OpNames[] = {
    "integer", "float",  "string",  "null",    "constant", "variable", "sizeof",  "member",
    "index",   "deref",  "address", "decay",   "cast",     "negate",   "not",     "complement",
    "preinc",  "predec", "postinc", "postdec", "mul",      "div",      "rem",     "add",
    "sub",     "shl",    "shr",     "lt",      "gt",       "le",       "ge",      "eq",
    "ne",      "bitand", "bitxor",  "bitor",   "and",      "or",       "select",  "assign",
    "update",  "comma",  "call",    "builtin", "printf",   "list",     "sequence"};
static_assert(std::size(OpNames) == size_t(Op::Sequence) + 1);

const char *const StmtNames[] = {
    "empty", "scope", "declare", "evaluate", "if",     "while", "do",  "for",       "switch",
    "case",  "label", "break",   "continue", "return", "goto",  "asm", "by-target", "unavailable"};
static_assert(std::size(StmtNames) == size_t(StmtKind::Unavailable) + 1);

std::string describe(const Type *Ty) {
  if (Ty->isPointer())
    return describe(Ty->Element) + " *" + (Ty->Spaces ? spaceName(Ty->Spaces) : "");
  if (Ty->isArray())
    return describe(Ty->Element) + "[" + std::to_string(Ty->Count) + "]";
  return typeWord(Ty);
}

struct Dumper {
  llvm::raw_ostream &Out;
  unsigned Depth = 0;

  void expression(const Expr *E) {
    if (E->Var || E->Const) {
      Out << (E->Var ? E->Var->Name : E->Const->Name);
    } else if (E->is(Op::Integer)) {
      Out << E->IntegerValue;
    } else if (E->is(Op::Float)) {
      Out << E->FloatValue;
    } else if (E->is(Op::String)) {
      (Out << '"').write_escaped(E->Text) << '"';
    } else {
      Out << '(' << OpNames[size_t(E->Kind)];
      detail(E);
      block(E->Body);
      for (const Expr *Operand : E->Operands) {
        Out << ' ';
        expression(Operand);
      }
      Out << ')';
    }
  }

  void detail(const Expr *E) {
    if (E->is(Op::Cast) || E->is(Op::List) || E->is(Op::SizeOf))
      Out << " <" << describe(E->Measured ? E->Measured : E->Ty) << '>';
    else if (E->is(Op::Member))
      Out << " #" << E->Index;
    else if (E->is(Op::CompoundAssign))
      Out << ' ' << OpNames[size_t(E->Operation)];
    else if (E->Callee)
      Out << ' ' << E->Callee->Name;
    else if (E->Row)
      Out << " '" << E->Row->Pattern << '\'';
  }

  void block(Statements Body, const char *Heading = nullptr) {
    if (Heading && !Body.empty())
      (Out << '\n').indent(2 * Depth) << Heading;
    ++Depth;
    for (Stmt *S : Body) {
      (Out << '\n').indent(2 * Depth) << StmtNames[size_t(S->Kind)];
      if (S->Var)
        Out << ' ' << S->Var->Name << ": " << describe(S->Var->Ty);
      if (S->Target)
        Out << ' ' << S->Target->Name;
      forEachRoot(S, [&](Expr *&Root) {
        Out << ' ';
        expression(Root);
      });
      block(S->Init, "starting with");
      block(S->Body, S->Init.empty() ? nullptr : "repeating");
      block(S->Else, "else");
    }
    --Depth;
  }
};

} // namespace

std::string dump(const Module &M) {
  std::string Text;
  llvm::raw_string_ostream Out(Text);
  for (Function *F : functionsOf(M)) {
    Out << (F->IsKernel ? "kernel " : "function ") << F->Name << '(';
    llvm::interleaveComma(F->Parameters, Out,
                          [&](Variable *P) { Out << P->Name << ": " << describe(P->Ty); });
    Out << "): " << describe(F->Result);
    if (F->Twin)
      for (const target::Target *For : target::targetsIn(F->Targets))
        Out << " [" << For->Name << ']';
    Dumper{Out}.block(F->Body);
    Out << "\n\n";
  }
  return Text;
}

} // namespace cu2cl::ir
