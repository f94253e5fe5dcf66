#include "Link.h"
#include "DeviceLink.h"
#include "Kinds.h"
#include "Toolkit.h"
#include "llvm/Object/ArchiveWriter.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cu2cl::nvcc {
namespace {

/// `cublas`, for `-lcublas` and for `/path/libcublas.so.12`.
StringRef libraryName(StringRef Word) {
  if (Word.consume_front("-l") && !Word.consume_front(":"))
    return Word;
  StringRef File = sys::path::filename(Word);
  auto [Stem, Suffix] = File.split('.');
  bool IsLibrary = Suffix == "a" || Suffix.starts_with("so");
  return IsLibrary && Stem.consume_front("lib") ? Stem : "";
}

/// Parts of NVIDIA's runtime, whose place ours takes.
bool isCudaRuntime(StringRef Word) {
  return is_contained({"cuda", "cudart", "cudart_static", "cudadevrt", "culibos", "nvrtc",
                       "nvrtc_static", "nvrtc-builtins", "nvrtc-builtins_static"},
                      libraryName(Word));
}

/// Programs look for NVML's header, and name its library whether or not they find that.
bool isNvml(StringRef Word) { return libraryName(Word) == "nvidia-ml"; }

/// libomp also serves g++'s OpenMP calls, so a program has one team of threads.
bool isLibgomp(StringRef Word) { return libraryName(Word) == "gomp"; }

Words linkArguments(const Options &Opts, const Words &Files, const std::string &Output) {
  Words Arguments = Opts.HostFlags;
  Arguments.push_back(toolkitLibraryFlag());
  for (const std::string &Folder : Opts.LibraryDirectories)
    Arguments.push_back("-L" + Folder);
  // As in nvcc, the order of libraries does not matter.
  Arguments.emplace_back("-Wl,--start-group");
  bool Runtime = Opts.LinkRuntime;
  bool IsShared =
      is_contained(Opts.HostFlags, "-shared") || is_contained(Opts.LinkFlags, "-shared");
  for (const std::string &Word : concat<const std::string>(Files, Opts.LinkFlags)) {
    Runtime |= isCudaRuntime(Word);
    // With the static name a program carries CLBlast, which a shared object cannot.
    if (std::optional<StringRef> Library = providedLibrary(libraryName(Word)))
      Arguments.push_back("-l" + Library->str() + (IsShared ? "" : "_static"));
    else if (!isCudaRuntime(Word) && !isNvml(Word) && !(Opts.LinkRuntime && isLibgomp(Word)))
      Arguments.push_back(Word);
  }
  if (Runtime)
    Arguments.emplace_back("-lcudart_static");
  Arguments.insert(Arguments.end(), {"-Wl,--end-group", "-o", Output});
  return Arguments;
}

Error addMembers(const object::Archive &Archive, std::vector<NewArchiveMember> &Members) {
  Error Walk = Error::success();
  for (const object::Archive::Child &Child : Archive.children(Walk)) {
    Expected<NewArchiveMember> Member = NewArchiveMember::getOldMember(Child, true);
    if (!Member)
      return Member.takeError();
    Members.push_back(std::move(*Member));
  }
  return Walk;
}

Expected<std::unique_ptr<MemoryBuffer>> buildArchive(const Words &Files) {
  std::vector<NewArchiveMember> Members;
  // The members of an archive point into it.
  std::vector<object::OwningBinary<object::Archive>> Archives;
  for (const std::string &File : Files) {
    Expected<NewArchiveMember> Member = NewArchiveMember::getFile(File, /*Deterministic=*/true);
    if (!Member)
      return createFileError(File, Member.takeError());
    if (auto Archive = expectedToOptional(object::Archive::create(*Member->Buf))) {
      if (Error Failure = addMembers(**Archive, Members))
        return createFileError(File, std::move(Failure));
      Archives.emplace_back(std::move(*Archive), std::move(Member->Buf));
    } else {
      Member->MemberName = sys::path::filename(File);
      Members.push_back(std::move(*Member));
    }
  }
  return writeArchiveToBuffer(Members, SymtabWritingMode::NormalSymtab, object::Archive::K_GNU,
                              /*Deterministic=*/true, /*Thin=*/false);
}

} // namespace

bool checkLibraries(const Session &Build) {
  Words Named = Build.Opts.LinkFlags;
  for (const InputFile &Input : Build.Opts.Inputs)
    Named.push_back(Input.Path);
  Diagnostics Diags;
  for (const std::string &Word : Named)
    if (std::optional<StringRef> Product = closedLibrary(libraryName(Word)))
      Diags.error(diag::ClosedLibrary, {},
                  "'" + Word + "' is NVIDIA's " + Product->str() + ", which needs CUDA itself");
  return Build.report(Diags);
}

bool linkProgram(Session &Build, Words Files, const std::string &Output) {
  std::optional<LinkedImages> Images =
      Build.Opts.LinkDeviceCode ? linkDeviceCode(Build, Files) : LinkedImages();
  if (!Images)
    return false;
  if (!Images->empty()) {
    std::optional<std::string> Object = Build.scratchFile("images.o");
    if (!Object || !writeImageObject(Build, *Images, *Object))
      return false;
    Files.push_back(*Object);
  }
  return Build.runHostCompiler(linkArguments(Build.Opts, Files, Output));
}

bool writeArchive(const Session &Build, const Words &Files, const std::string &Output) {
  Build.trace("archive " + joinWords(Files) + " -o " + joinWords({Output}));
  if (Build.Opts.DryRun)
    return true;
  Expected<std::unique_ptr<MemoryBuffer>> Archive = buildArchive(Files);
  if (!Archive)
    return Build.fail(diag::BadDeviceObject, toString(Archive.takeError()));
  return Build.write(Output, (*Archive)->getBuffer());
}

} // namespace cu2cl::nvcc
