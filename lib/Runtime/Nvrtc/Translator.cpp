#include "Translator.h"

#include "Api/Api.h"
#include "Program/ProgramCache.h"

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <sstream>

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

/// The path of the nvrtc.h that the program was built with.
extern "C" __attribute__((weak)) const char *cu2clNvrtcHeader;

namespace fs = std::filesystem;

namespace cu2cl::runtime {
namespace {

/// Empty if there is none.
std::string findTranslator() {
  if (const char *Chosen = std::getenv("CU2CL_NVCC"))
    return Chosen;
  std::string Folders, Header = &cu2clNvrtcHeader ? cu2clNvrtcHeader : "";
  for (const char *Place : {"/share/cu2cl/include/nvrtc.h", "/lib/cu2cl/toolkit/"})
    if (size_t Start = Header.rfind(Place); Start != std::string::npos && Header.front() == '/')
      Folders = Header.substr(0, Start) + "/bin:";
  std::istringstream List(Folders + environment("PATH"));
  for (std::string Folder; std::getline(List, Folder, ':');)
    if (std::string Path = Folder + "/cu2cl-nvcc"; access(Path.c_str(), X_OK) == 0)
      return Path;
  return "";
}

/// Changes with the file's contents.
std::string stampOf(const std::string &Path) {
  std::ostringstream Bytes;
  Bytes << std::ifstream(Path, std::ios::binary).rdbuf();
  return hashOf(Bytes.str());
}

abi::Texts stampsOf(const abi::Texts &Paths) {
  abi::Texts Stamps;
  for (const std::string &Path : Paths)
    Stamps.push_back(stampOf(Path));
  return Stamps;
}

std::string identityOf(const std::string &Translator) {
  std::error_code Ignored;
  return std::to_string(fs::file_size(Translator, Ignored)) + " " +
         std::to_string(fs::last_write_time(Translator, Ignored).time_since_epoch().count());
}

/// A file without a name.
class Scratch {
public:
  explicit Scratch(const std::string &Contents = "") {
    if (!File || std::fwrite(Contents.data(), 1, Contents.size(), File.get()) != Contents.size() ||
        std::fseek(File.get(), 0, SEEK_SET) != 0)
      throw std::system_error(errno, std::generic_category(), "cannot write a temporary file");
  }

  int descriptor() const { return fileno(File.get()); }

  std::string contents() const {
    std::string Bytes(lseek(descriptor(), 0, SEEK_END), '\0');
    Bytes.resize(std::max<ssize_t>(pread(descriptor(), Bytes.data(), Bytes.size(), 0), 0));
    return Bytes;
  }

private:
  std::unique_ptr<FILE, int (*)(FILE *)> File{std::tmpfile(), std::fclose};
};

Compiled ask(std::string Translator, const std::string &Request) {
  const Scratch Streams[] = {Scratch(Request), Scratch(), Scratch()};
  posix_spawn_file_actions_t Actions;
  posix_spawn_file_actions_init(&Actions);
  for (int Number : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    posix_spawn_file_actions_adddup2(&Actions, Streams[Number].descriptor(), Number);
  std::string Option = "--nvrtc";
  char *Arguments[] = {Translator.data(), Option.data(), nullptr};
  pid_t Child = 0;
  int Error = posix_spawnp(&Child, Translator.c_str(), &Actions, nullptr, Arguments, environ);
  posix_spawn_file_actions_destroy(&Actions);
  if (Error)
    throw std::system_error(Error, std::generic_category(), "cannot run '" + Translator + "'");
  int Status = 0;
  while (waitpid(Child, &Status, 0) < 0 && errno == EINTR) {
  }

  constexpr int WrongUsage = 2;
  Compiled Result{NVRTC_SUCCESS, Streams[STDERR_FILENO].contents(), {}};
  if (std::optional<abi::CompileAnswer> Answer = abi::readAnswer(Streams[STDOUT_FILENO].contents()))
    Result.Answer = *Answer;
  else if (!WIFEXITED(Status) || Result.Log.empty())
    throw std::runtime_error(Result.Log + "'" + Translator + "' gave no answer");
  else
    Result.Status =
        WEXITSTATUS(Status) == WrongUsage ? NVRTC_ERROR_INVALID_OPTION : NVRTC_ERROR_COMPILATION;
  return Result;
}

std::optional<Compiled> recall(const std::string &Entry, const std::string &Translator) {
  std::optional<std::vector<abi::Texts>> Lists = abi::readLists(Entry, 4);
  if (!Lists)
    return std::nullopt;
  const abi::Texts &Texts = (*Lists)[0], &Files = (*Lists)[2];
  if (Texts.size() != 3 || (!Translator.empty() && Texts[0] != identityOf(Translator)) ||
      stampsOf(Files) != (*Lists)[3])
    return std::nullopt;
  return Compiled{NVRTC_SUCCESS, Texts[1], {Texts[2], (*Lists)[1], Files}};
}

std::string entryFor(const Compiled &Result, const std::string &Translator) {
  const auto &[Module, Symbols, Files] = Result.Answer;
  return abi::writeLists(
      {{identityOf(Translator), Result.Log, Module}, Symbols, Files, stampsOf(Files)});
}

} // namespace

Compiled compile(const abi::CompileRequest &Request) {
  std::string Translator = findTranslator(), Folder = cacheFolder(),
              Bytes = abi::writeRequest(Request);
  std::string Key = Bytes + environment("CU2CL_QUIRKS");
  try {
    if (std::optional<Compiled> Known =
            recall(Folder.empty() ? "" : loadCachedProgram(Folder, Key), Translator))
      return *Known;
    if (Translator.empty())
      throw std::runtime_error("NVRTC needs cu2cl-nvcc; put it on PATH, or its path in CU2CL_NVCC");
    Compiled Result = ask(Translator, Bytes);
    if (Result.Status == NVRTC_SUCCESS && !Folder.empty())
      storeCachedProgram(Folder, Key, entryFor(Result, Translator));
    return Result;
  } catch (const std::runtime_error &Error) {
    quietApi([&] { report(Error.what()); });
    return {NVRTC_ERROR_BUILTIN_OPERATION_FAILURE, Error.what() + std::string("\n"), {}};
  }
}

} // namespace cu2cl::runtime
