// Reads the OpenCL C that is to be verified, and stores what it was before any edit.

#include "Steps.h"
#include "cu2cl/Split/Split.h"
#include "cu2cl/Support/Archive.h"
#include "cu2cl/Support/Files.h"
#include "cu2cl/Support/SourceText.h"
#include "llvm/Support/FileSystem.h"

#include <set>

using namespace llvm;

namespace cu2cl {

CU2CL_MEMBERS(verify::Subject, V.Code.Manifest, V.Code.Source, V.Places, V.DemotedFp64);

namespace verify {

constexpr StringLiteral UneditedHeader = "cu2cl-unedited 1\n";

std::string storeUnedited(const Subject &Translated) {
  return UneditedHeader.str() + toBytes(Translated);
}

std::optional<Subject> loadUnedited(StringRef Bytes) {
  return Bytes.consume_front(UneditedHeader) ? fromBytes<Subject>(Bytes) : std::nullopt;
}

std::optional<std::string> readOpenCL(const std::string &Path, Diagnostics &Diags) {
  ErrorOr<std::string> Bytes = readFile(Path);
  if (!Bytes) {
    reportUnreadable(Path, Bytes.getError(), Diags);
    return std::nullopt;
  }
  CleanSource Source = cleanSource(*Bytes);
  if (!Source.Refusal)
    return std::move(Source.Text);
  Diags.all().emplace_back(*Source.Refusal).Where.File = Path;
  return std::nullopt;
}

std::string textWithIncludes(const KernelCode &Code) {
  std::string Text = Code.Source + "\n";
  std::set<std::string> Seen;
  for (size_t Start = 0; Start < Text.size(); Start = Text.find('\n', Start) + 1) {
    std::optional<std::string> Name =
        includedPath(StringRef(Text).slice(Start, Text.find('\n', Start)));
    if (!Name || !Seen.insert(*Name).second)
      continue;
    auto Folder = find_if(Code.IncludeFolders, [&](const std::string &Each) {
      return sys::fs::is_regular_file(Each + "/" + *Name);
    });
    if (Folder == Code.IncludeFolders.end())
      continue;
    if (ErrorOr<std::string> Included = readFile(*Folder + "/" + *Name))
      Text += *Included + "\n";
  }
  return Text;
}

} // namespace verify
} // namespace cu2cl
