#include "Libraries.h"
#include "Jobs.h"
#include "Steps.h"
#include "cu2cl/Support/Resources.h"

using namespace llvm;

namespace cu2cl::migrate {

const CudaLibrary *libraryDefining(const Unit &U, const std::string &Symbol) {
  bool IsOurs = StringRef(U.Object->Undefined.at(Symbol).File).contains(RuntimeHeaders);
  return IsOurs ? libraryOfSymbol(Symbol) : nullptr;
}

bool callsLibrary(const Unit &U, const CudaLibrary &Library) {
  return U.Object && any_of(make_first_range(U.Object->Undefined), [&](const std::string &Symbol) {
           const CudaLibrary *Home = libraryDefining(U, Symbol);
           return Home && Home->Name == Library.Name;
         });
}

void addLibraries(CodeBase &Code, JobRunner &Jobs) {
  std::string Sources = installPrefix() + "/share/cu2cl/libraries/";
  std::vector<Job> Work;
  for (const CudaLibrary &Library : CudaLibraries) {
    auto User = find_if(Code.Units, [&](const Unit &U) { return callsLibrary(U, Library); });
    if (User == Code.Units.end() || Code.Options.DryRun)
      continue;
    std::vector<std::string> Files;
    for (StringRef Folder : {StringRef("Common"), StringRef(Library.Folder)})
      append_range(Files, copyFolder(Sources + Folder.str(), LibrariesFolder + "/" + Folder, Code));
    auto Translate = [From = Sources + Library.Folder.str(), Files]() -> JobResult {
      Diagnostics Diags;
      std::optional<std::string> Text = translateLibrary(From, Diags);
      return {toBytes(std::pair(Text.value_or(""), Diags)), Files};
    };
    auto Accept = [&](StringRef Bytes) {
      auto [Text, Diags] = *fromBytes<std::pair<std::string, Diagnostics>>(Bytes);
      append_range(Code.Diags.all(), Diags.all());
      Code.Outputs[(LibrariesFolder + "/" + Library.Folder + "/Images.cpp").str()].Bytes = Text;
    };
    Work.push_back({&*User, Library.Name.str(), Translate, Accept});
  }
  Jobs.run("adding libraries for", Work);
}

} // namespace cu2cl::migrate
