#include "Paths.h"
#include "cu2cl/Support/Files.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

#include <algorithm>
#include <filesystem>

using namespace llvm;

namespace cu2cl::migrate {

std::string normalPath(StringRef Path, StringRef Base) {
  SmallString<256> Result(absolutePath(Path, Base));
  sys::path::remove_dots(Result, /*remove_dot_dot=*/true);
  return std::string(Result);
}

std::string realPath(StringRef Path) {
  std::error_code Failure;
  std::string Real = std::filesystem::weakly_canonical(absolutePath(Path), Failure);
  return normalPath(Failure ? Path : StringRef(Real));
}

bool isWithin(StringRef Path, StringRef Folder) {
  return Path.consume_front(Folder.rtrim('/')) && (Path.empty() || Path.front() == '/');
}

std::string relativePath(StringRef Path, StringRef Folder) {
  return std::filesystem::path(Path.str()).lexically_relative(Folder.str());
}

std::pair<int, int> distance(StringRef File, StringRef Other) {
  size_t Common =
      std::mismatch(File.begin(), File.end(), Other.begin(), Other.end()).first - File.begin();
  return {static_cast<int>(File.substr(Common).count('/')),
          static_cast<int>(Other.substr(Common).count('/'))};
}

std::string printable(StringRef Name) {
  std::string Result;
  for (char C : Name)
    Result += isASCII(C) && !isPrint(C) ? '?' : C;
  return Result;
}

std::string identifier(StringRef Name, StringRef Allowed) {
  std::string Result;
  for (char C : Name)
    Result += isAlnum(C) || Allowed.contains(C) ? C : '_';
  return Result;
}

} // namespace cu2cl::migrate
