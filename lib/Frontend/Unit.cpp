#include "Unit.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace clang;

namespace cu2cl::frontend {

Unit::Unit(Program &Whole, const SourceInput &Input, std::unique_ptr<ParsedUnit> Source)
    : Whole(Whole), M(Whole.M), Parsed(std::move(Source)), Context(*Parsed->Context),
      Sources(Context.getSourceManager()), Macros(*this, *Parsed->Macros),
      Expansions(*this, *Parsed->Macros), Mangler(Context.createMangleContext()) {
  SmallString<128> Absolute(Input.Path);
  Sources.getFileManager().makeAbsolutePath(Absolute);
  llvm::sys::path::remove_dots(Absolute, /*remove_dot_dot=*/true);
  Path = Absolute.str().str();
}

ir::Location Unit::location(SourceLocation Loc) {
  if (Loc.isInvalid())
    return {};
  Loc = Sources.getFileLoc(Loc);
  PresumedLoc At = Sources.getPresumedLoc(Loc, /*UseLineDirectives=*/false);
  if (At.isInvalid())
    return {};
  const char *&File = FileNames[At.getFilename()];
  if (!File) {
    File = M.intern(At.getFilename());
    if (Sources.isInSystemHeader(Loc))
      Whole.markLibraryFile(File);
  }
  return {File, At.getLine(), At.getColumn()};
}

bool Unit::isLibrary(const Decl *D) const {
  return D->getLocation().isInvalid() || Sources.isInSystemHeader(D->getLocation());
}

bool Unit::covers(SourceRange Range, SourceLocation Loc) const {
  if (Range.isInvalid() || Loc.isInvalid())
    return false;
  CharSourceRange Written = Sources.getExpansionRange(Range);
  return Sources.isPointWithin(Sources.getExpansionLoc(Loc), Written.getBegin(), Written.getEnd());
}

std::string Unit::symbol(const NamedDecl *D) {
  std::string Name;
  llvm::raw_string_ostream Out(Name);
  if (const auto *Tag = dyn_cast<TagDecl>(D))
    Mangler->mangleCXXRTTIName(Context.getCanonicalTagType(Tag), Out);
  else if (!Mangler->shouldMangleDeclName(D))
    Out << D->getName();
  else if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(D))
    Mangler->mangleName(GlobalDecl(Constructor, Ctor_Complete), Out);
  else if (const auto *Destructor = dyn_cast<CXXDestructorDecl>(D))
    Mangler->mangleName(GlobalDecl(Destructor, Dtor_Complete), Out);
  else if (const auto *Function = dyn_cast<FunctionDecl>(D))
    Mangler->mangleName(GlobalDecl(Function), Out);
  else
    Mangler->mangleName(GlobalDecl(D), Out);
  return Name;
}

std::string Unit::linkName(const NamedDecl *D) {
  // A static local is shared as far as its function is.
  const auto *Owner = cast_or_null<NamedDecl>(cast_or_null<Decl>(D->getParentFunctionOrMethod()));
  if ((Owner ? Owner : D)->isExternallyVisible())
    return symbol(D);
  return symbol(D) + "." + llvm::utohexstr(llvm::xxh3_64bits(Path), /*LowerCase=*/true);
}

void Unit::refuse(const DiagnosticKind &Kind, SourceLocation At, std::string Message) {
  Whole.refuse(Kind, location(At), std::move(Message));
}

void Unit::noteImported(const Decl *D, ir::Function *F) {
  if (D->isInvalidDecl())
    refuse(diag::InvalidCuda, D->getLocation(),
           "a kernel needs this declaration, which has errors");
  if (isLibrary(D))
    return;
  for (const auto *Aligned : D->specific_attrs<AlignedAttr>())
    if (Aligned->isAlignmentExpr())
      Macros.fix(Aligned->getAlignmentExpr());
  Macros.watch(D);
  // A class's member functions count only when they are used.
  if (const auto *Class = dyn_cast<RecordDecl>(D))
    ImportedClasses.push_back(Class);
  else
    Imported.emplace_back(D->getSourceRange(), F);
}

void Unit::noteDependencies() {
  for (SourceRange Range : Macros.dependencies())
    Imported.emplace_back(Range, nullptr);
}

std::optional<ir::Function *> Unit::importedAt(SourceLocation Loc) const {
  for (auto [Range, F] : Imported)
    if (covers(Range, Loc))
      return F;
  // What the parser dropped from a class may have been a field.
  for (const RecordDecl *Class : ImportedClasses) {
    const auto *Instance = dyn_cast<CXXRecordDecl>(Class);
    if (Instance && Instance->getTemplateInstantiationPattern())
      Class = Instance->getTemplateInstantiationPattern();
    if (covers(Class->getBraceRange(), Loc) &&
        llvm::none_of(Class->decls(), [&](const Decl *Member) {
          return !Member->isImplicit() && covers(Member->getSourceRange(), Loc);
        }))
      return nullptr;
  }
  return std::nullopt;
}

bool hasErrors(const Unit &U, const FunctionDecl *D) {
  // The parser skips what it cannot read, and leaves no mark in the tree.
  if (llvm::any_of(U.Parsed->Errors, [&](const ParseError &Error) {
        return Error.Report.Level == Severity::Error && U.covers(D->getSourceRange(), Error.At);
      }))
    return true;
  auto IsBroken = [](const clang::Stmt *S) {
    const auto *Declarations = dyn_cast<DeclStmt>(S);
    if (Declarations)
      return llvm::any_of(Declarations->decls(),
                          [](const Decl *Local) { return Local->isInvalidDecl(); });
    return isa<clang::Expr>(S) && cast<clang::Expr>(S)->containsErrors();
  };
  const auto *Constructor = dyn_cast<CXXConstructorDecl>(D);
  return D->getASTContext().getDiagnostics().hasErrorOccurred() &&
         (D->isInvalidDecl() || anyNode(D->getBody(), IsBroken) ||
          (Constructor && llvm::any_of(Constructor->inits(), [&](CXXCtorInitializer *I) {
             return anyNode(I->getInit(), IsBroken);
           })));
}

std::optional<StringRef> annotation(const Decl *D, StringRef Prefix) {
  for (const auto *Attribute : D->getMostRecentDecl()->specific_attrs<AnnotateAttr>())
    if (StringRef Text = Attribute->getAnnotation();
        Text.consume_front("cu2cl:") && Text.consume_front(Prefix))
      return Text;
  return std::nullopt;
}

} // namespace cu2cl::frontend
