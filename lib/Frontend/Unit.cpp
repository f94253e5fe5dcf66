#include "Unit.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace clang;

namespace cu2cl::frontend {

Unit::Unit(Program &Whole, const SourceInput &Input, std::unique_ptr<ParsedUnit> Source)
    : Whole(Whole), M(Whole.M), Parsed(std::move(Source)), Context(*Parsed->Context),
      Sources(Context.getSourceManager()), Macros(*this, *Parsed->Macros),
      Mangler(Context.createMangleContext()) {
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
  // A class's member functions count only when they are used.
  if (!isa<RecordDecl>(D)) {
    Imported.emplace_back(D->getSourceRange(), F);
    Macros.watch(D->getSourceRange());
  }
}

std::optional<ir::Function *> Unit::importedAt(SourceLocation Loc) const {
  for (auto [Range, F] : Imported)
    if (covers(Range, Loc))
      return F;
  return std::nullopt;
}

std::optional<StringRef> annotation(const Decl *D, StringRef Prefix) {
  for (const auto *Attribute : D->getMostRecentDecl()->specific_attrs<AnnotateAttr>())
    if (StringRef Text = Attribute->getAnnotation();
        Text.consume_front("cu2cl:") && Text.consume_front(Prefix))
      return Text;
  return std::nullopt;
}

} // namespace cu2cl::frontend
