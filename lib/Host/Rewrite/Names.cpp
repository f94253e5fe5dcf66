#include "Names.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cu2cl::host {

NameWriter::NameWriter(ParsedUnit &Unit) : Unit(Unit), Policy(Unit.Context.getLangOpts()) {
  Policy.FullyQualifiedName = Policy.SuppressUnwrittenScope = Policy.PrintAsCanonical = true;
  Policy.UsePreferredNames = false;
}

std::string NameWriter::qualifiedName(const NamedDecl &Entity) const {
  std::string Name = "::";
  llvm::raw_string_ostream Out(Name);
  Entity.printQualifiedName(Out, Policy);
  return Name;
}

std::string NameWriter::reference(const NamedDecl &Entity) {
  const TemplateArgumentList *Arguments = nullptr;
  if (const auto *Function = dyn_cast<FunctionDecl>(&Entity))
    Arguments = Function->getTemplateSpecializationArgs();
  else if (const auto *Variable = dyn_cast<VarTemplateSpecializationDecl>(&Entity))
    Arguments = &Variable->getTemplateArgs();
  else if (const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(&Entity))
    Arguments = &Class->getTemplateArgs();
  return qualifiedName(Entity) + (Arguments ? "<" + arguments(Arguments->asArray()) + ">" : "");
}

std::string NameWriter::parameterTypes(const FunctionDecl &Kernel) {
  std::vector<std::string> Types;
  for (const ParmVarDecl *Parameter : Kernel.parameters()) {
    if (Parameter->getType()->isReferenceType())
      Obstacle = "its parameter '" + Parameter->getNameAsString() + "' is a reference";
    Types.push_back(type(Parameter->getType().getCanonicalType().getUnqualifiedType()));
  }
  return llvm::join(Types, ", ");
}

std::string NameWriter::arguments(ArrayRef<TemplateArgument> Arguments) {
  std::vector<std::string> Texts;
  for (const TemplateArgument &Argument : Arguments) {
    if (Argument.getKind() == TemplateArgument::Pack) {
      if (Argument.pack_size() != 0)
        Texts.push_back(arguments(Argument.pack_elements()));
      // What follows a pack can only be deduced or defaulted.
      break;
    }
    if (Argument.getKind() == TemplateArgument::Type) {
      Texts.push_back(type(Argument.getAsType()));
      continue;
    }
    llvm::raw_string_ostream Out(Texts.emplace_back());
    Argument.print(Policy, Out, /*IncludeType=*/true);
  }
  return llvm::join(Texts, ", ");
}

std::string NameWriter::closure(const CXXRecordDecl &Closure) {
  Unit.KernelLambdas.insert(Closure.getLocation());
  if (std::string Problem = lambdaObstacle(Closure, Unit); !Problem.empty())
    Obstacle = Problem;
  std::string Text = "::cu2cl::DeviceLambda<" + lambdaId(Closure, Unit);
  for (const FieldDecl *Capture : Closure.fields()) {
    Qualifiers Dropped;
    Text += ", " + type(Unit.Context.getUnqualifiedArrayType(Capture->getType(), Dropped));
  }
  Text += ">";
  const FunctionDecl &Call = *Closure.getLambdaCallOperator();
  switch (lambdaForm(Closure, Unit)) {
  case LambdaForm::Captures:
    return Text;
  case LambdaForm::WithResult:
    return "::cu2cl::TypedLambda<" + Text + ", " + type(Call.getReturnType()) + ">";
  case LambdaForm::WithBody:
    Text = "::cu2cl::HostDeviceLambda<" + Text + ", " + type(Call.getReturnType());
    for (QualType Parameter : Call.getType()->castAs<FunctionProtoType>()->param_types())
      Text += ", " + type(Parameter);
    return Text + ">";
  }
  llvm_unreachable("unknown form");
}

std::string NameWriter::type(QualType Type) {
  Type = Type.getCanonicalType();
  std::string Text = Type.getAsString(Policy);
  if (!StringRef(Text).contains("(lambda") && !StringRef(Text).contains("(unnamed"))
    return Text;
  std::string Const = Type.isConstQualified() ? " const" : "";
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  if (Type->isPointerType())
    return type(Type->getPointeeType()) + " *" + Const;
  if (Type->isLValueReferenceType())
    return type(Type->getPointeeType()) + " &";
  if (Class && Class->isLambda())
    return closure(*Class) + Const;
  if (isa_and_nonnull<ClassTemplateSpecializationDecl>(Class) && !Class->getParent()->isRecord())
    return reference(*Class) + Const;
  Obstacle = "C++ cannot name the type '" + Text + "'";
  return Text;
}

} // namespace cu2cl::host
