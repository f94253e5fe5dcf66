// Lists the input tree. Each file and folder counts once, however many links lead to it.

#include "Paths.h"
#include "Steps.h"
#include "cu2cl/Support/Files.h"
#include "cu2cl/Support/Resources.h"
#include "cu2cl/Support/SourceText.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
namespace fs = llvm::sys::fs;

namespace cu2cl::migrate {
namespace {

bool looksLikeSource(StringRef Path) {
  return languageOfFile(Path) || is_contained({".h", ".hh", ".hpp", ".hxx", ".h++", ".cuh", ".inl",
                                               ".inc", ".ipp", ".tpp", ".tcc"},
                                              sys::path::extension(Path).lower());
}

class TreeWalker {
public:
  explicit TreeWalker(CodeBase &Code) : Code(Code) {}

  /// Links wait until the end, so that a file goes by its own name where it has one.
  void run() {
    addFolder(".", Code.Root);
    for (size_t Index = 0; Index < Links.size(); ++Index)
      addLink(TreeLink(Links[Index]));
  }

private:
  void skip(StringRef Path, const Twine &Reason) {
    Code.Skipped.push_back({Path.str(), Reason.str()});
  }

  bool isExcluded(StringRef Path) const {
    return any_of(Code.Options.Excludes, [&](const GlobPattern &Pattern) {
      return Pattern.match(Path) || Pattern.match(sys::path::filename(Path));
    });
  }

  /// Why a folder is no part of the code base, or nothing.
  StringRef foreignKind(const std::string &Real) const {
    if (!Code.OutputRoot.empty() && isWithin(Real, Code.OutputRoot))
      return "the output folder";
    if (is_contained({".git", ".hg", ".svn"}, sys::path::filename(Real)))
      return "version control data";
    if (sys::path::filename(Real) == "CMakeFiles" ||
        (fs::exists(Real + "/CMakeCache.txt") && !fs::exists(Real + "/CMakeLists.txt")))
      return "a build folder";
    return fs::exists(Real + "/" + StateFolder) ? "an earlier migration" : "";
  }

  void addFolder(const std::string &Path, const std::string &Real) {
    Code.Folders[Real] = Path;
    std::set<std::string> Entries;
    std::error_code Failure;
    for (fs::directory_iterator It(Real, Failure, /*follow_symlinks=*/false), End;
         It != End && !Failure; It.increment(Failure))
      Entries.insert(It->path());
    if (Failure)
      Code.Diags.error(diag::UnreadableFile, {Real},
                       "cannot list the folder: " + Failure.message());
    for (const std::string &Entry : Entries) {
      std::string Child = (Path == "." ? "" : Path + "/") + sys::path::filename(Entry).str();
      if (isExcluded(Child))
        skip(Child, "excluded");
      else if (fs::is_symlink_file(Entry))
        Links.push_back({Child, Entry});
      else
        addEntry(Child, Entry);
    }
  }

  void addEntry(const std::string &Path, const std::string &Real) {
    if (Code.Files.count(Real) || Code.Folders.count(Real))
      return Code.Links.push_back({Path, Real});
    if (fs::is_directory(Real)) {
      StringRef Kind = foreignKind(Real);
      return Kind.empty() ? addFolder(Path, Real) : skip(Path, Kind);
    }
    if (!fs::is_regular_file(Real))
      return skip(Path, "not a regular file");
    if (sys::path::filename(Path) == ".git")
      return skip(Path, "version control data");
    if (StringRef(Path).ends_with(recording::FileExtension))
      return skip(Path, "a recording");
    Code.Files[Real].Path = Path;
    if (looksLikeSource(Path))
      loadSource(Code, Real);
  }

  void addLink(const TreeLink &Link) {
    SmallString<256> Real;
    if (fs::real_path(Link.Target, Real))
      skip(Link.Path, "a link that leads nowhere");
    else if (isWithin(Link.Target, Real) || isWithin(Code.Root, Real))
      skip(Link.Path, "a link to a folder that holds it");
    else if (!Code.OutputRoot.empty() && isWithin(Real, Code.OutputRoot))
      skip(Link.Path, "a link into the output folder");
    else
      addEntry(Link.Path, std::string(Real));
  }

  CodeBase &Code;
  std::vector<TreeLink> Links;
};

} // namespace

InputFile &loadSource(CodeBase &Code, const std::string &RealPath) {
  InputFile &File = Code.Files[RealPath];
  if (File.Path.empty()) {
    std::string Headers = realPath(headersDirectory());
    File.IsLibrary = isWithin(RealPath, Headers);
    File.Path = File.IsLibrary ? RuntimeHeaders.str() + "/" + relativePath(RealPath, Headers)
                               : relativePath(RealPath, Code.Root);
  }
  if (File.IsSource || File.Diags.hasErrors())
    return File;
  ErrorOr<std::string> Bytes = readFile(RealPath);
  if (!Bytes) {
    reportUnreadable(RealPath, Bytes.getError(), File.Diags);
    return File;
  }
  File.IsSource = true;
  File.Bytes = std::move(*Bytes);
  File.Outline = host::outlineSource(File.Bytes);
  return File;
}

void walkTree(CodeBase &Code) { TreeWalker(Code).run(); }

} // namespace cu2cl::migrate
