#include "Printers.h"
#include "llvm/ADT/StringExtras.h"

namespace cu2cl::emit {
namespace {

using ir::Stmt;
using ir::StmtKind;

Declarator variableDeclarator(const ir::Variable *Var) {
  Declarator D = markedDeclarator(Var);
  if (Var->Alignment)
    D.Rest += " __attribute__((aligned(" + std::to_string(Var->Alignment) + ")))";
  return D;
}

Declarator declaration(const Stmt *S) {
  Declarator D = variableDeclarator(S->Var);
  if (S->Value)
    D.Rest += " = " + initializer(S->Value, Context::Code);
  return D;
}

/// As many of the statements as one declaration can hold, which are then taken off `Rest`.
std::string joinDeclarations(ir::Statements &Rest, bool OnlyAsWritten) {
  Declarator Joined = declaration(Rest.consume_front());
  for (; !Rest.empty() && Rest[0]->Var && !(OnlyAsWritten && Rest[0]->Shorthand) &&
         (Rest[0]->JoinsPrevious || !OnlyAsWritten);
       Rest.consume_front()) {
    Declarator Next = declaration(Rest[0]);
    if (withoutParameters(Next.Specifier) != withoutParameters(Joined.Specifier) ||
        (OnlyAsWritten && (!Rest[0]->Notes.Leading.empty() ||
                           withoutParameters(Joined.Rest + Next.Rest).size() > 80)))
      break;
    Joined.Rest += ", " + Next.Rest;
  }
  return Joined.joined();
}

/// The first clause of a for loop, if C can write it as one.
std::optional<std::string> loopStart(ir::Statements Init) {
  if (llvm::all_of(Init, [](const Stmt *S) { return S->is(StmtKind::Evaluate); }))
    return llvm::join(llvm::map_range(Init, [](const Stmt *S) { return spellBare(S->Value); }),
                      ", ");
  if (!Init[0]->Var)
    return std::nullopt;
  std::string Text = joinDeclarations(Init, /*OnlyAsWritten=*/false);
  return Init.empty() ? std::optional(Text) : std::nullopt;
}

std::string condition(const ir::Expr *E) {
  return "(" +
         (ir::ignoreImplicit(const_cast<ir::Expr *>(E))->is(ir::Op::Assign)
              ? spell(E, Precedence::Conditional)
              : spellBare(E)) +
         ")";
}

std::string caseLabel(const Stmt *S) {
  return S->Value ? "case " + spell(S->Value, Precedence::Conditional) : "default";
}

bool isPlainScope(const Stmt *S) {
  return S->is(StmtKind::Scope) && !S->Shorthand && S->Notes.Leading.empty();
}

bool isCovered(const Stmt *S) { return S->Shorthand && !*S->Shorthand; }

bool isSimple(ir::Statements Body) {
  return Body.size() == 1 && Body[0]->Notes.Leading.empty() &&
         (Body[0]->is(StmtKind::Evaluate) || Body[0]->isJump());
}

class StatementPrinter {
public:
  explicit StatementPrinter(Writer &W) : W(W) {}

  void statements(ir::Statements Body) {
    while (!Body.empty()) {
      const Stmt *S = Body[0];
      if (S->Loc)
        W.Origin = S->Loc;
      W.comments(S->Notes.Leading);
      if (S->Shorthand) {
        W.code(Body.consume_front()->Shorthand + std::string(";"));
        while (!Body.empty() && isCovered(Body[0]))
          S = Body.consume_front();
      } else if (S->is(StmtKind::Case) && Body.size() > 1 && isPlainScope(Body[1])) {
        W.outdent();
        W.code(caseLabel(S) + ": {");
        closeBlock(Body[1]->Body);
        W.indent();
        S = Body[1];
        Body = Body.drop_front(2);
      } else if (S->Var && Body.size() > 1 && Body[1]->Var && Body[1]->JoinsPrevious) {
        ir::Statements From = Body;
        W.code(joinDeclarations(Body, /*OnlyAsWritten=*/true) + ";");
        S = From[From.size() - Body.size() - 1];
      } else {
        Body.consume_front();
        statement(S, Body);
      }
      if (S->is(StmtKind::Empty) && !S->Const && !S->Shorthand && !S->Notes.Trailing.empty())
        W.comments(S->Notes.Trailing);
      else
        W.trailingComment(S->Notes.Trailing);
    }
  }

private:
  void statement(const Stmt *S, ir::Statements Following) {
    switch (S->Kind) {
    case StmtKind::Empty:
      return S->Const ? localConstant(*S->Const) : void();
    case StmtKind::Scope:
      W.code("{");
      return closeBlock(S->Body);
    case StmtKind::Declare:
      return printVariable(W, S->Var, S->Value);
    case StmtKind::Evaluate:
      return W.code(spellBare(S->Value) + ";");
    case StmtKind::If:
      return ifStatement(S);
    case StmtKind::While:
      hint(S);
      return controlled("while " + condition(S->Value), S);
    case StmtKind::Do:
      hint(S);
      W.code("do {");
      closeBlock(S->Body);
      return W.afterBrace("while " + condition(S->Value) + ";");
    case StmtKind::For:
      return forStatement(S);
    case StmtKind::Switch:
      W.code("switch " + condition(S->Value) + " {");
      return closeBlock(S->Body);
    case StmtKind::Case:
      return label(caseLabel(S), Following);
    case StmtKind::Label:
      return label(S->Target->Name, Following);
    case StmtKind::Break:
      return W.code("break;");
    case StmtKind::Continue:
      return W.code("continue;");
    case StmtKind::Return:
      return W.code(S->Value ? "return " + spell(S->Value) + ";" : "return;");
    case StmtKind::Goto:
      return W.code("goto " + S->Target->Name + ";");
    case StmtKind::Asm:
      return assembly(S);
    case StmtKind::ByTarget:
      return byTarget(S);
    case StmtKind::Unavailable:
      return W.directive("#error " + stringLiteral(S->Hint));
    }
  }

  void localConstant(const ir::Constant &Const) {
    std::string Value = spell(Const.Value, Precedence::Conditional);
    W.code(Const.IsMacro
               ? "const " + declarator(Const.Ty, Const.Name).joined() + " = " + Value + ";"
               : "enum { " + Const.Name + " = " + Value + " };");
  }

  void indented(ir::Statements Body) {
    ir::Location Head = W.Origin;
    W.indent();
    statements(Body);
    W.outdent();
    W.Origin = Head;
  }

  void closeBlock(ir::Statements Body) {
    indented(Body);
    W.code("}");
  }

  void hint(const Stmt *Loop) {
    if (!Loop->Hint.empty())
      W.directive("#pragma " + Loop->Hint);
  }

  void controlled(const std::string &Head, const Stmt *S) {
    bool Braces = S->Braced || !isSimple(S->Body);
    W.code(Braces ? Head + " {" : Head);
    Braces ? closeBlock(S->Body) : indented(S->Body);
  }

  void ifStatement(const Stmt *S) {
    std::vector<const Stmt *> Chain = {S};
    for (; S->Else.size() == 1 && S->Else[0]->is(StmtKind::If) &&
           S->Else[0]->Notes.Leading.empty() && !S->Else[0]->Shorthand;
         Chain.push_back(S))
      S = S->Else[0];
    bool Braces =
        (!S->Else.empty() && !isSimple(S->Else)) ||
        llvm::any_of(Chain, [](const Stmt *Link) { return Link->Braced || !isSimple(Link->Body); });
    auto Branch = [&](const std::string &Head, ir::Statements Body, bool IsFirst) {
      std::string Text = Braces ? Head + " {" : Head;
      IsFirst || !Braces ? W.code(Text) : W.afterBrace(Text);
      Braces ? closeBlock(Body) : indented(Body);
    };
    for (const Stmt *Link : Chain) {
      if (Link->Loc)
        W.Origin = Link->Loc;
      Branch((Link == Chain[0] ? "if " : "else if ") + condition(Link->Value), Link->Body,
             Link == Chain[0]);
    }
    if (!S->Else.empty())
      Branch("else", S->Else, false);
  }

  void forStatement(const Stmt *S) {
    std::optional<std::string> Start = loopStart(S->Init);
    if (!Start) {
      W.code("{");
      W.indent();
      statements(S->Init);
    }
    hint(S);
    controlled("for (" + Start.value_or("") + ";" + (S->Value ? " " + spellBare(S->Value) : "") +
                   ";" + (S->Step ? " " + spellBare(S->Step) : "") + ")",
               S);
    if (!Start) {
      W.outdent();
      W.code("}");
    }
  }

  /// In C, a label stands before a statement, and a declaration is none.
  void label(const std::string &Name, ir::Statements Following) {
    Following =
        Following.drop_while([](const Stmt *S) { return S->is(StmtKind::Empty) && !S->Const; });
    bool Bare = Following.empty() || Following[0]->Var || Following[0]->Const ||
                Following[0]->is(StmtKind::ByTarget);
    W.outdent();
    W.code(Name + (Bare ? ":;" : ":"));
    W.indent();
  }

  void assembly(const Stmt *S) {
    std::vector<std::string> Lists[2];
    for (auto [Index, Operand] : llvm::enumerate(S->Operands))
      Lists[Index >= S->Asm->Outputs].push_back(stringLiteral(S->Asm->Constraints[Index]) + "(" +
                                                spellBare(Operand) + ")");
    std::string Text = S->Asm->Volatile ? "__asm__ volatile(" : "__asm__(";
    Text += stringLiteral(S->Asm->Text) + " : " + llvm::join(Lists[0], ", ");
    if (!Lists[1].empty() || S->Asm->ClobbersMemory)
      Text += " : " + llvm::join(Lists[1], ", ");
    W.code(Text + (S->Asm->ClobbersMemory ? " : \"memory\");" : ");"));
  }

  void byTarget(const Stmt *S) {
    W.only(S->Targets, [&] { statements(S->Body); });
    W.only(~S->Targets, [&] { statements(S->Else); });
  }

  Writer &W;
};

} // namespace

Declarator markedDeclarator(const ir::Variable *Var) {
  std::string Varying = Var->VariesByLoop ? "CU2CL_VARYING " : "";
  std::string OfPointer = Varying + (Var->Restrict ? "restrict " : "");
  Declarator D =
      declarator(Var->Ty, (Var->Ty->isPointer() ? OfPointer : "") + Var->Name, Var->space());
  if (!Var->Ty->isPointer())
    D.Specifier.insert(0, Varying);
  return D;
}

void printStatements(Writer &W, ir::Statements Body) { StatementPrinter(W).statements(Body); }

void printVariable(Writer &W, const ir::Variable *Var, const ir::Expr *Value) {
  Context In = Var->Kind == ir::Storage::Baked ? Context::FileScope : Context::Code;
  std::string Head = variableDeclarator(Var).joined();
  std::string Whole = Value ? Head + " = " + initializer(Value, In) + ";" : Head + ";";
  if (W.fits(Whole) || !Value || !Value->is(ir::Op::List) || !Value->Ty->isArray())
    return W.code(Whole);
  W.code(Head + " = {");
  W.indent();
  std::string Row;
  for (const std::string &Element : listElements(Value, In)) {
    if (!Row.empty() && (Value->Ty->Element->isArray() || !W.fits(Row + " " + Element + ",")))
      W.code(std::exchange(Row, ""));
    Row += (Row.empty() ? "" : " ") + Element + ",";
  }
  W.code(Row);
  W.outdent();
  W.code("};");
}

} // namespace cu2cl::emit
