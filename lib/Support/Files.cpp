#include "cu2cl/Support/Files.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"

#include <filesystem>

using namespace llvm;
namespace fs = llvm::sys::fs;

namespace cu2cl {
namespace {

ErrorOr<std::string> readStream(fs::file_t File, size_t Limit) {
  std::string Bytes;
  char Chunk[16384];
  while (Bytes.size() <= Limit) {
    Expected<size_t> Count = fs::readNativeFile(File, Chunk);
    if (!Count)
      return errorToErrorCode(Count.takeError());
    if (*Count == 0)
      return Bytes;
    Bytes.append(Chunk, *Count);
  }
  return std::make_error_code(std::errc::file_too_large);
}

Error writeStream(raw_fd_ostream &Out, StringRef Contents) {
  Out << Contents;
  Out.flush();
  std::error_code Failure = Out.error();
  Out.clear_error();
  return errorCodeToError(Failure);
}

Error append(StringRef Path, StringRef Contents) {
  std::error_code Failure;
  raw_fd_ostream Out(Path, Failure, fs::OF_Append);
  return Failure ? errorCodeToError(Failure) : writeStream(Out, Contents);
}

/// Unlike `real_path`, this also follows a link whose target does not exist yet.
Expected<std::string> followLinks(StringRef Start) {
  constexpr int MaxLinks = 40;
  std::filesystem::path Path = Start.str();
  for (int Count = 0; Count < MaxLinks; ++Count) {
    std::error_code NotALink;
    std::filesystem::path Target = std::filesystem::read_symlink(Path, NotALink);
    if (NotALink)
      return Path.string();
    Path = Path.parent_path() / Target;
  }
  return errorCodeToError(std::make_error_code(std::errc::too_many_symbolic_link_levels));
}

/// LLVM's TempFile would fill in each `%` of the folder's name too, so the name is made here.
Expected<std::string> createBeside(StringRef Path, int &Descriptor) {
  SmallString<32> Name;
  fs::createUniquePath(".cu2cl-%%%%%%%%%%%%%%%%.tmp", Name, /*MakeAbsolute=*/false);
  SmallString<256> Temporary = sys::path::parent_path(Path);
  sys::path::append(Temporary, Name);
  if (std::error_code Failure = fs::openFileForWrite(Temporary, Descriptor, fs::CD_CreateNew))
    return errorCodeToError(Failure);
  return std::string(Temporary);
}

Error replaceFile(StringRef Path, StringRef Contents) {
  int Descriptor = -1;
  Expected<std::string> Temporary = createBeside(Path, Descriptor);
  if (!Temporary)
    return Temporary.takeError();
  raw_fd_ostream Out(Descriptor, /*shouldClose=*/true);
  Error Failure = writeStream(Out, Contents);
  if (ErrorOr<fs::perms> Permissions = fs::getPermissions(Path); Permissions && !Failure)
    Failure = errorCodeToError(fs::setPermissions(Descriptor, *Permissions));
  if (!Failure)
    Failure = errorCodeToError(fs::rename(*Temporary, Path));
  if (Failure)
    (void)fs::remove(*Temporary);
  return Failure;
}

} // namespace

ErrorOr<std::string> readFile(StringRef Path, size_t Limit) {
  if (Path == "-")
    return readStream(fs::getStdinHandle(), Limit);
  Expected<fs::file_t> File = fs::openNativeFileForRead(Path);
  if (!File)
    return errorToErrorCode(File.takeError());
  ErrorOr<std::string> Bytes = readStream(*File, Limit);
  (void)fs::closeFile(*File);
  return Bytes;
}

bool isStream(StringRef Path) {
  bool IsSpecial = false;
  return Path == "-" || Path == "/dev/stdout" || Path == "/dev/stderr" ||
         Path.starts_with("/dev/fd/") || (!fs::is_other(Path, IsSpecial) && IsSpecial);
}

Error writeFileAtomically(StringRef Path, StringRef Contents) {
  if (Path == "-")
    return writeStream(outs(), Contents);
  if (isStream(Path))
    return append(Path, Contents);
  if (std::error_code ReadOnly = fs::access(Path, fs::AccessMode::Write);
      ReadOnly && fs::exists(Path))
    return errorCodeToError(ReadOnly);
  Expected<std::string> Target = followLinks(Path);
  return Target ? replaceFile(*Target, Contents) : Target.takeError();
}

std::string withExtension(StringRef Path, StringRef Extension) {
  SmallString<128> Result = Path;
  sys::path::replace_extension(Result, Extension);
  return std::string(Result);
}

std::string absolutePath(StringRef Path, StringRef Directory) {
  SmallString<256> Result;
  if (!sys::path::is_absolute(Path))
    Result = Directory;
  sys::path::append(Result, Path);
  // This fails only if the current folder is gone, and then so does any use of the result.
  (void)fs::make_absolute(Result);
  sys::path::remove_dots(Result);
  return std::string(Result);
}

} // namespace cu2cl
