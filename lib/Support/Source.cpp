#include "cu2cl/Support/Source.h"

#include "IncludeSearch.h"
#include "cu2cl/Support/Files.h"
#include "cu2cl/Support/Resources.h"
#include "cu2cl/Support/SourceText.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace llvm;

namespace cu2cl {
namespace {

struct CleanFile {
  std::string Text;
  /// Held back until the file is read, since Clang also opens files only to see if they exist.
  Diagnostics Problems;
};

class OpenCleanFile : public vfs::File {
public:
  OpenCleanFile(vfs::Status Status, CleanFile &File, Diagnostics &Diags)
      : Status(std::move(Status)), File(File), Diags(Diags) {}

  ErrorOr<vfs::Status> status() override { return Status; }
  std::error_code close() override { return {}; }

  ErrorOr<std::unique_ptr<MemoryBuffer>> getBuffer(const Twine &Name, int64_t, bool,
                                                   bool) override {
    for (Diagnostic &Problem : File.Problems.all()) {
      Problem.Where.File = Status.getName().str();
      Diags.all().push_back(std::move(Problem));
    }
    File.Problems.all().clear();
    return MemoryBuffer::getMemBufferCopy(File.Text, Name);
  }

private:
  vfs::Status Status;
  CleanFile &File;
  Diagnostics &Diags;
};

IntrusiveRefCntPtr<vfs::FileSystem> createRawFileSystem(const SourceInput &Input) {
  auto Files = makeIntrusiveRefCnt<vfs::OverlayFileSystem>(vfs::createPhysicalFileSystem());
  if (!Input.Files.empty()) {
    auto Memory = makeIntrusiveRefCnt<vfs::InMemoryFileSystem>();
    for (const auto &[Path, Contents] : Input.Files)
      Memory->addFile(Path, /*ModificationTime=*/0, MemoryBuffer::getMemBufferCopy(Contents, Path));
    Files->pushOverlay(std::move(Memory));
  }
  return Files;
}

class SourceFileSystem : public vfs::ProxyFileSystem {
public:
  SourceFileSystem(const SourceInput &Input, Diagnostics &Diags)
      : ProxyFileSystem(createRawFileSystem(Input)), Directory(absolutePath(Input.Directory)),
        Includes(Input), Diags(Diags) {}

  /// Stored sources outlive their folder, so the disk is never asked to enter it.
  ErrorOr<std::string> getCurrentWorkingDirectory() const override { return Directory; }
  std::error_code setCurrentWorkingDirectory(const Twine &Path) override {
    Directory = absolute(Path);
    return {};
  }

  vfs::directory_iterator dir_begin(const Twine &Path, std::error_code &Failure) override {
    return ProxyFileSystem::dir_begin(absolute(Path), Failure);
  }
  std::error_code getRealPath(const Twine &Path, SmallVectorImpl<char> &Real) override {
    return ProxyFileSystem::getRealPath(absolute(Path), Real);
  }

  /// Clang requires a file's size to be that of its text.
  ErrorOr<vfs::Status> status(const Twine &Path) override {
    ErrorOr<vfs::Status> Raw = ProxyFileSystem::status(absolute(Path));
    if (Raw)
      Raw = vfs::Status::copyWithNewName(*Raw, Path);
    if (!Raw || Raw->isDirectory() || isSystemFile(Path))
      return Raw;
    return vfs::Status::copyWithNewSize(*Raw, load(Path, *Raw).Text.size());
  }

  bool exists(const Twine &Path) override { return getUnderlyingFS().exists(absolute(Path)); }

  ErrorOr<std::unique_ptr<vfs::File>> openFileForRead(const Twine &Path) override {
    if (isSystemFile(Path))
      return vfs::File::getWithPath(ProxyFileSystem::openFileForRead(absolute(Path)), Path);
    ErrorOr<vfs::Status> Status = status(Path);
    if (!Status)
      return Status.getError();
    if (Status->isDirectory())
      return std::make_error_code(std::errc::is_a_directory);
    return std::make_unique<OpenCleanFile>(*Status, load(Path, *Status), Diags);
  }

  /// For `#embed`.
  ErrorOr<std::unique_ptr<vfs::File>> openFileForReadBinary(const Twine &Path) override {
    return getUnderlyingFS().openFileForReadBinary(absolute(Path));
  }

private:
  std::string absolute(const Twine &Path) const { return absolutePath(Path.str(), Directory); }

  bool isSystemFile(const Twine &Path) const {
    SmallString<256> Normal(absolute(Path));
    sys::path::remove_dots(Normal, /*remove_dot_dot=*/true);
    return any_of(SystemRoots, [&](StringRef Root) { return Normal.starts_with(Root); });
  }

  ErrorOr<std::string> read(const std::string &Path, const vfs::Status &Status) {
    if (!Status.isRegularFile())
      return readFile(Path);
    if (Status.getSize() > MaxSourceBytes)
      return std::make_error_code(std::errc::file_too_large);
    ErrorOr<std::unique_ptr<MemoryBuffer>> Buffer = getUnderlyingFS().getBufferForFile(Path);
    if (!Buffer)
      return Buffer.getError();
    return (*Buffer)->getBuffer().str();
  }

  CleanFile &load(const Twine &Name, const vfs::Status &Status) {
    std::string Path = absolute(Name);
    auto [Entry, IsNew] = Loaded.try_emplace(Path);
    CleanFile &File = Entry->second;
    if (!IsNew)
      return File;
    ErrorOr<std::string> Bytes = read(Path, Status);
    if (!Bytes) {
      reportUnreadable(Path, Bytes.getError(), File.Problems);
      return File;
    }
    CleanSource Source = cleanSource(*Bytes, [&](StringRef Header, bool Quoted) {
      return Includes.spell(Header, Quoted, Path);
    });
    if (Source.Refusal)
      File.Problems.all().push_back(std::move(*Source.Refusal));
    else
      File.Text = std::move(Source.Text);
    return File;
  }

  const std::vector<std::string> SystemRoots = {"/usr/include/", CU2CL_CLANG_HEADERS_DIR "/",
                                                headersDirectory() + "/",
                                                builtinsDirectory() + "/"};
  std::string Directory;
  IncludeSearch Includes;
  Diagnostics &Diags;
  StringMap<CleanFile> Loaded;
};

} // namespace

IntrusiveRefCntPtr<vfs::FileSystem> createSourceFileSystem(const SourceInput &Input,
                                                           Diagnostics &Diags) {
  return makeIntrusiveRefCnt<SourceFileSystem>(Input, Diags);
}

} // namespace cu2cl
