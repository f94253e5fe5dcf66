// Names alone do not tell a launch's kernel: two files can each have a static `init`, and two
// programs each a `kernel`. Such a launch goes to the file that is most like its module.

#include "Steps.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

#include <set>

using namespace llvm;
using cu2cl::recording::RecordedProcess;
using cu2cl::recording::sourceName;

namespace cu2cl::verify {
namespace {

struct RecordedModule {
  const RecordedProcess *Process;
  std::string Source;
  std::set<std::string> Kernels;
};

struct File {
  const abi::Manifest *Contents;
  std::map<std::string, size_t> Kernels;
};

auto likeness(const File &Ours, const RecordedModule &Theirs) {
  size_t Shared =
      count_if(Ours.Kernels, [&](auto &Each) { return Theirs.Kernels.count(Each.first); });
  return std::tuple(Ours.Contents->Source == Theirs.Source,
                    double(Shared) / double(Ours.Kernels.size() + Theirs.Kernels.size() - Shared),
                    sys::path::stem(Ours.Contents->Source) == Theirs.Process->Program);
}

/// By Clang's symbol, since nvcc's does not show it.
bool isFilesOwn(StringRef Symbol) { return Regex("^_Z(N.*)?L[0-9]|_GLOBAL__N").match(Symbol); }

StringRef withoutParameters(StringRef Name) {
  int Depth = 0;
  for (size_t I = Name.ends_with(")") ? Name.size() : 0; I-- > 0;)
    if ((Depth += (Name[I] == ')') - (Name[I] == '(')) == 0)
      return Name.take_front(I);
  return Name;
}

class Matcher {
public:
  Matcher(const Recording &Recorded, const std::vector<abi::Manifest> &Manifests) {
    for (const abi::Manifest &Contents : Manifests) {
      File &Ours = Files.emplace_back(File{&Contents, {}});
      for (auto [Index, Kernel] : enumerate(Contents.Kernels))
        Ours.Kernels.emplace(nameInSource(Kernel), Index);
    }
    for (const RecordedProcess &Process : Recorded.Processes)
      for (const recording::Module &Unit : Process.Modules) {
        RecordedModule &Theirs = Modules[&Unit] = {&Process, Unit.Source, {}};
        for (const std::string &Symbol : Unit.Kernels)
          Theirs.Kernels.insert(sourceName(Symbol));
      }
  }

  /// Several only if nothing tells them apart.
  std::vector<Match> match(const RecordedProcess &Process, const recording::Launch &Each) const {
    const RecordedModule &Home = Modules.at(&Process.Modules[Each.Module]);
    std::string Name = sourceName(Each.Symbol);
    std::vector<Match> Best;
    for (auto [Index, Ours] : enumerate(Files)) {
      auto Found = Ours.Kernels.find(Name);
      if (Found == Ours.Kernels.end() || hasRival(Ours, *Found, Home))
        continue;
      if (!Best.empty() && likeness(Ours, Home) > likeness(Files[Best[0].Manifest], Home))
        Best.clear();
      if (Best.empty() || likeness(Ours, Home) == likeness(Files[Best[0].Manifest], Home))
        Best.push_back({&Process, &Each, Index, Found->second});
    }
    if (!Best.empty())
      return Best;
    for (auto [Index, Ours] : enumerate(Files))
      for (const auto &[Other, Kernel] : Ours.Kernels)
        if (withoutParameters(Other) == withoutParameters(Name) && !Ours.Kernels.count(Name) &&
            !isRecorded(Other) && isMostLike(Ours, Home))
          return {{&Process, &Each, Index, Kernel, /*IsStale=*/true}};
    return {};
  }

private:
  /// Whether the file's kernel is another module's of the same name.
  bool hasRival(const File &Ours, const std::pair<const std::string, size_t> &Kernel,
                const RecordedModule &Home) const {
    return any_of(make_second_range(Modules), [&](const RecordedModule &Other) {
      return &Other != &Home && Other.Kernels.count(Kernel.first) &&
             likeness(Ours, Other) > likeness(Ours, Home) &&
             (Other.Process->Program != Home.Process->Program ||
              isFilesOwn(Ours.Contents->Kernels[Kernel.second].Symbol));
    });
  }

  bool isRecorded(const std::string &Name) const {
    return any_of(Modules, [&](const auto &Entry) { return Entry.second.Kernels.count(Name); });
  }

  bool isMostLike(const File &Ours, const RecordedModule &Home) const {
    return none_of(
               Modules,
               [&](auto &Other) { return likeness(Ours, Other.second) > likeness(Ours, Home); }) &&
           none_of(Files,
                   [&](auto &Other) { return likeness(Other, Home) > likeness(Ours, Home); });
  }

  std::vector<File> Files;
  std::map<const recording::Module *, RecordedModule> Modules;
};

} // namespace

std::vector<Match> matchLaunches(const Recording &Recorded,
                                 const std::vector<abi::Manifest> &Manifests,
                                 std::map<std::string, size_t> &Others) {
  Matcher Finder(Recorded, Manifests);
  std::vector<Match> All;
  for (const RecordedProcess &Process : Recorded.Processes)
    for (const recording::Launch &Each : Process.Launches) {
      std::vector<Match> Found = Finder.match(Process, Each);
      if (Found.empty())
        ++Others[sourceName(Each.Symbol)];
      append_range(All, Found);
    }
  return All;
}

} // namespace cu2cl::verify
