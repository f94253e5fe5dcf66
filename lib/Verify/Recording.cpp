#include "Steps.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cu2cl::verify {

std::vector<std::string> recordingFiles(const std::string &Folder) {
  std::vector<std::string> Files;
  std::error_code Failure;
  for (sys::fs::directory_iterator Next(Folder, Failure), End; Next != End && !Failure;
       Next.increment(Failure))
    if (StringRef(Next->path()).ends_with(recording::FileExtension))
      Files.push_back(Next->path());
  sort(Files);
  return Files;
}

std::optional<Recording> Recording::open(const std::string &Folder, Diagnostics &Diags) {
  Recording Result{Folder, {}};
  bool HasLaunches = false;
  try {
    for (const std::string &Path : recordingFiles(Folder)) {
      const recording::RecordedProcess &Process = Result.Processes.emplace_back(Path);
      Process.checkBlocks();
      HasLaunches |= !Process.Launches.empty();
      for (const std::string &Note : Process.Notes)
        Diags.warning(diag::PartialRecording, {},
                      "in the run of '" + Process.Program + "', " + Note);
      if (!Process.File.isFinished())
        Diags.warning(diag::PartialRecording, {},
                      "the program that wrote '" + Path + "' was killed, or is still running");
    }
  } catch (const recording::Problem &Cause) {
    Diags.error(diag::BadRecording, {}, Cause.what());
    return std::nullopt;
  }
  if (HasLaunches)
    return Result;
  Diags.error(diag::BadRecording, {},
              "'" + Folder + "' " +
                  (sys::fs::is_directory(Folder) ? "holds no recorded launch" : "is not a folder"));
  return std::nullopt;
}

std::optional<std::string> recordedManifest(const Recording &Recorded, StringRef Source,
                                            StringRef CudaFile) {
  std::optional<std::string> Best;
  std::pair<bool, size_t> BestScore;
  for (const recording::RecordedProcess &Process : Recorded.Processes) {
    std::vector<bool> Seen(Process.Modules.size());
    for (const recording::Launch &Each : Process.Launches) {
      if (Each.ranOnCuda() || Seen[Each.Module])
        continue;
      Seen[Each.Module] = true;
      std::string Text = Process.File.read(Each.Manifest), Problem;
      abi::Manifest Contents = abi::readManifest(Text, Problem).value_or(abi::Manifest());
      std::pair Score(Contents.Source == CudaFile,
                      size_t(count_if(Contents.Kernels, [&](const abi::KernelInfo &Kernel) {
                        return Source.contains(" " + Kernel.Name + "(");
                      })));
      if (Score > BestScore)
        Best = std::move(Text), BestScore = Score;
    }
  }
  return Best;
}

} // namespace cu2cl::verify
