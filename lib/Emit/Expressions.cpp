#include "Layout.h"
#include "Spelling.h"
#include "llvm/ADT/StringExtras.h"

#include <cmath>

namespace cu2cl::emit {
namespace {

using ir::Expr;
using ir::Op;
using llvm::StringRef;

struct Spelled {
  std::string Text;
  Precedence Binds;
};

Spelled binaryOperator(Op Kind) {
  using P = Precedence;
  static const Spelled Operators[] = {{"*", P::Product},   {"/", P::Product},   {"%", P::Product},
                                      {"+", P::Sum},       {"-", P::Sum},       {"<<", P::Shift},
                                      {">>", P::Shift},    {"<", P::Relation},  {">", P::Relation},
                                      {"<=", P::Relation}, {">=", P::Relation}, {"==", P::Equality},
                                      {"!=", P::Equality}, {"&", P::BitAnd},    {"^", P::BitXor},
                                      {"|", P::BitOr},     {"&&", P::And},      {"||", P::Or}};
  return Operators[unsigned(Kind) - unsigned(Op::Mul)];
}

const Expr *visible(const Expr *E) {
  while (E->is(Op::Cast) && E->Elided && !E->Shorthand)
    E = E->operand();
  return E;
}

/// Whether compilers warn of, and readers stumble over, `Inner` bare inside `Outer`.
bool needsClarifying(Precedence Inner, Precedence Outer) {
  bool Bitwise = Outer >= Precedence::BitOr && Outer <= Precedence::BitAnd;
  return Inner != Outer && Inner < Precedence::Unary &&
         (Bitwise || Outer == Precedence::Shift ||
          (Outer == Precedence::Or && Inner == Precedence::And));
}

std::string zeroOf(const ir::Type *Ty);

/// The initialiser of a first member that makes all of an aggregate zero.
std::string zeroElement(const ir::Type *Ty) {
  const ir::Type *First = Ty->Element;
  if (Ty->isRecord()) {
    const std::vector<ir::Field> &Fields = Ty->Rec->Fields;
    if (Fields.empty() || Fields[0].Offset || Layout(*Ty->Rec).Filled)
      return "0";
    auto Largest = llvm::max_element(
        Fields, [](const ir::Field &A, const ir::Field &B) { return A.Ty->size() < B.Ty->size(); });
    if (Ty->Rec->IsUnion && Largest != Fields.begin())
      return "." + Largest->Name + " = " + zeroOf(Largest->Ty);
    First = Fields[0].Ty;
  }
  if (First->size() == 0)
    return "{}";
  std::string Zero = zeroOf(First);
  return Zero == "{0}" ? "0" : Zero;
}

std::string zeroOf(const ir::Type *Ty) {
  if (Ty->isVector())
    return "(" + ir::builtinTypeName(Ty) + ")(0)";
  return Ty->isScalar() ? "0" : "{" + zeroElement(Ty) + "}";
}

class Speller {
public:
  explicit Speller(Context In) : In(In) {}

  std::string operand(const Expr *E, Precedence Least) {
    Spelled S = expression(visible(E));
    bool AsWritten = (E->Parenthesized || visible(E)->Parenthesized) && S.Binds < Precedence::Unary;
    return S.Binds < Least || AsWritten ? "(" + S.Text + ")" : S.Text;
  }

  Spelled expression(const Expr *E) {
    // An argument can be any expression but a comma.
    if (E->Shorthand)
      return {E->Shorthand, StringRef(E->Shorthand).ends_with(")") ? Precedence::Postfix
                                                                   : Precedence::Assignment};
    if (E->isBinary())
      return binary(E);
    switch (E->Kind) {
    case Op::Integer:
      return number(integerLiteral(E), E->Parameter);
    case Op::Float:
      return number(floatLiteral(E, In));
    case Op::String:
      return primary(stringLiteral(E->Text));
    case Op::Null:
      return primary("0");
    case Op::ConstantRef:
      return constant(*E->Const);
    case Op::VariableRef:
      return primary(E->Var->Name);
    case Op::SizeOf:
      return primary("sizeof(" + typeName(E->Measured) + ")");
    case Op::Member:
      return member(E);
    case Op::Subscript:
      return primary(exactly(E->operand(), Precedence::Postfix) + "[" +
                     operand(E->operand(1), Precedence::Assignment) + "]");
    case Op::Deref:
      return {"*" + exactly(E->operand(), Precedence::Unary), Precedence::Unary};
    case Op::AddressOf:
      return prefix("&", E);
    case Op::Decay:
      return expression(visible(E->operand()));
    case Op::Cast:
      return prefix("(" + typeName(E->Ty) + ")", E);
    case Op::Negate:
      return prefix("-", E);
    case Op::Not:
      return prefix("!", E);
    case Op::Complement:
      return prefix("~", E);
    case Op::PreIncrement:
    case Op::PreDecrement:
      return prefix(E->is(Op::PreIncrement) ? "++" : "--", E);
    case Op::PostIncrement:
    case Op::PostDecrement:
      return primary(operand(E->operand(), Precedence::Postfix) +
                     (E->is(Op::PostIncrement) ? "++" : "--"));
    case Op::Conditional:
      return {operand(E->operand(), Precedence::Or) + " ? " +
                  operand(E->operand(1), Precedence::Conditional) + " : " +
                  (E->operand(1)->is(Op::Null) ? exactly(E->operand(2), Precedence::Conditional)
                                               : operand(E->operand(2), Precedence::Conditional)),
              Precedence::Conditional};
    case Op::Assign:
    case Op::CompoundAssign:
      return {operand(E->operand(), Precedence::Unary) + " " +
                  (E->is(Op::Assign) ? "" : binaryOperator(E->Operation).Text) + "= " +
                  operand(E->operand(1), Precedence::Assignment),
              Precedence::Assignment};
    case Op::Comma:
      return {operand(E->operand(), Precedence::Comma) + ", " +
                  exactly(E->operand(1), Precedence::Assignment),
              Precedence::Comma};
    case Op::Call:
    case Op::Printf:
      return primary((E->Callee ? E->Callee->Name : "printf") + "(" +
                     llvm::join(arguments(E), ", ") + ")");
    case Op::BuiltinCall:
      return builtin(E);
    case Op::List:
      return list(E);
    default:
      llvm::report_fatal_error("the printer met an expression that a pass should have removed");
    }
  }

private:
  static Spelled primary(std::string Text) { return {std::move(Text), Precedence::Postfix}; }

  static Spelled number(const std::string &Text, const char *Parameter = nullptr) {
    return {asParameter(Parameter, Text), Text[0] == '-' ? Precedence::Unary : Precedence::Postfix};
  }

  /// Where the operand's type matters, which C would not give a bare 0 or a promoted value.
  std::string exactly(const Expr *E, Precedence Least) {
    bool Promoted = E->Ty->isInteger() && E->Ty->Bits < 32 &&
                    (E->is(Op::Integer) || E->is(Op::ConstantRef) || E->is(Op::Conditional));
    if (!E->is(Op::Null) && !Promoted)
      return operand(E, Least);
    std::string Text = "(" + typeName(E->Ty) + ")" + operand(E, Precedence::Unary);
    return Least > Precedence::Unary ? "(" + Text + ")" : Text;
  }

  Spelled constant(const ir::Constant &Const) {
    bool MayBeNoConstant = Const.Predefined && Const.Name == "INFINITY";
    return MayBeNoConstant && In == Context::FileScope ? expression(Const.Value)
                                                       : primary(Const.Name);
  }

  Spelled prefix(const std::string &Operator, const Expr *E) {
    std::string Text = operand(E->operand(), Precedence::Unary);
    bool WouldJoin = Operator == "-" && withoutParameters(Text)[0] == '-';
    return {Operator + (WouldJoin ? "(" + Text + ")" : Text), Precedence::Unary};
  }

  Spelled member(const Expr *E) {
    const Expr *Object = E->operand();
    if (Object->Ty->isVector())
      return primary(operand(Object, Precedence::Postfix) + "." + "xyzw"[E->Index]);
    const std::string &Name = Object->Ty->Rec->Fields[E->Index].Name;
    while (isAnonymous(Object->Ty))
      Object = Object->operand();
    if (Object->is(Op::Deref) && !Object->Shorthand)
      return primary(exactly(Object->operand(), Precedence::Postfix) + "->" + Name);
    return primary(operand(Object, Precedence::Postfix) + "." + Name);
  }

  Spelled binary(const Expr *E) {
    Spelled Operator = binaryOperator(E->Kind);
    auto Side = [&](const Expr *Part, Precedence Least) {
      const Expr *Shown = visible(Part);
      if (Shown->isBinary() && !Shown->Shorthand &&
          needsClarifying(binaryOperator(Shown->Kind).Binds, Operator.Binds))
        Least = Precedence::Unary;
      return Part->is(Op::Null) && !E->is(Op::Equal) && !E->is(Op::NotEqual) ? exactly(Part, Least)
                                                                             : operand(Part, Least);
    };
    std::string Text = Side(E->operand(), Operator.Binds);
    Text +=
        " " + Operator.Text + " " + Side(E->operand(1), Precedence(unsigned(Operator.Binds) + 1));
    return {std::move(Text), Operator.Binds};
  }

  std::vector<std::string> arguments(const Expr *E) {
    std::vector<std::string> Texts;
    for (const Expr *Argument : E->Operands)
      Texts.push_back(visible(Argument)->is(Op::Comma) ? operand(Argument, Precedence::Assignment)
                                                       : expression(visible(Argument)).Text);
    return Texts;
  }

  Spelled builtin(const Expr *E) {
    std::string Text;
    for (StringRef Rest = E->Row->Pattern; !Rest.empty();) {
      Text += Rest.take_until([](char C) { return C == '$'; });
      Rest = Rest.drop_until([](char C) { return C == '$'; });
      if (!Rest.consume_front("$"))
        break;
      bool OnlySpace = Rest.consume_front("s");
      unsigned Index = 0;
      Rest.consumeInteger(10, Index);
      bool WholeArgument = (StringRef(Text).ends_with("(") || StringRef(Text).ends_with(", ")) &&
                           (Rest.starts_with(")") || Rest.starts_with(","));
      Text += OnlySpace ? ir::spaceName(E->operand(Index)->Ty->Spaces)
                        : exactly(E->operand(Index),
                                  WholeArgument ? Precedence::Assignment : Precedence::Unary);
    }
    return {Text, E->Row->Pattern[0] == '(' || E->Row->Pattern[0] == '$' ? Precedence::Unary
                                                                         : Precedence::Postfix};
  }

  Spelled list(const Expr *E) {
    std::string Cast = "(" + typeName(E->Ty) + ")";
    if (!E->Ty->isVector())
      return {Cast + initializer(E, In), Precedence::Unary};
    std::vector<std::string> Components = arguments(E);
    Components.resize(Components.empty() ? 1 : E->Ty->Count, "0");
    return {Cast + "(" + llvm::join(Components, ", ") + ")", Precedence::Unary};
  }

  Context In;
};

} // namespace

std::string spell(const Expr *E, Precedence Least, Context In) {
  return Speller(In).operand(E, Least);
}

std::string spellBare(const Expr *E) { return Speller(Context::Code).expression(visible(E)).Text; }

/// A member without a name cannot be designated, but its own members can.
static void addDesignated(const Expr *List, Context In, std::vector<std::string> &Elements) {
  for (auto [Index, Element] : llvm::enumerate(List->Operands))
    if (isAnonymous(Element->Ty))
      addDesignated(Element, In, Elements);
    else
      Elements.push_back("." + List->Ty->Rec->Fields[List->Index + Index].Name + " = " +
                         initializer(Element, In));
}

std::vector<std::string> listElements(const Expr *List, Context In) {
  std::vector<std::string> Elements;
  std::optional<Layout> Plan;
  if (List->Ty->Rec)
    Plan.emplace(*List->Ty->Rec);
  if (Plan && (List->Index || Plan->Filled ||
               llvm::any_of(Plan->Padding, [](uint64_t Bytes) { return Bytes; })))
    addDesignated(List, In, Elements);
  else
    for (const Expr *Element : List->Operands)
      Elements.push_back(initializer(Element, In));
  if (Elements.empty())
    Elements.push_back(zeroElement(List->Ty));
  return Elements;
}

std::string initializer(const Expr *E, Context In) {
  if (!E->is(Op::List) || E->Ty->isVector() || E->Shorthand)
    return spell(E, Precedence::Assignment, In);
  return "{" + llvm::join(listElements(E, In), ", ") + "}";
}

} // namespace cu2cl::emit
