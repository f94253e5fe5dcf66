#include "cu2cl/Launchers/Launchers.h"

#include "Languages.h"
#include "Text.h"
#include "cu2cl/Support/CText.h"
#include "cu2cl/Support/Files.h"
#include "cu2cl/Support/Resources.h"
#include "cu2cl/Support/SourceText.h"
#include "cu2cl/Support/TranslationDiagnostics.h"
#include "llvm/Support/Path.h"

namespace cu2cl {

namespace diag {
#include "cu2cl/Support/Diagnostics/Hosts.def"
} // namespace diag

static const char *const PythonTemplates[] = {"python/common.py", "python/values.py",
                                              "python/module.py", "python/variables.py",
                                              "python/images.py", "python/launch.py"};

/// The parts of the templates that the plan needs, with two empty lines between files.
static std::optional<std::string> supportCode(llvm::ArrayRef<const char *> Names,
                                              const launchers::Plan &Work, Diagnostics &Diags) {
  std::string Code;
  for (const char *Name : Names) {
    std::string Path = installPrefix() + "/share/cu2cl/launchers/" + Name;
    llvm::ErrorOr<std::string> Template = readFile(Path);
    if (!Template) {
      reportUnreadable(Path, Template.getError(), Diags);
      return std::nullopt;
    }
    std::string Parts = launchers::selectParts(*Template, Work.Features);
    if (llvm::StringRef Text = llvm::StringRef(Parts).trim(); !Text.empty())
      Code += (Code.empty() ? "" : "\n\n") + Text.str() + "\n";
  }
  return Code;
}

std::optional<std::string> writeLaunchers(HostLanguage Language, const LauncherInput &Input,
                                          Diagnostics &Diags) {
  bool IsPython = Language == HostLanguage::Python;
  std::string Problem;
  std::optional<abi::Manifest> Contents = abi::readManifest(Input.Manifest, Problem);
  if (!Contents) {
    Diags.error(diag::InternalError, {Input.Path.str()}, "the manifest is unusable: " + Problem);
    return std::nullopt;
  }
  launchers::Plan Work(*Contents, Input.OpenCL);
  for (const abi::KernelInfo &Kernel : Contents->Kernels)
    if (std::string Obstacle = Work.obstacleTo(Kernel); !Obstacle.empty())
      Diags.warning(diag::NoLauncher, {Input.Path.str()},
                    "the launcher of '" + Kernel.CudaName + "' will refuse: " + Obstacle);
  std::optional<std::string> Support = IsPython ? supportCode(PythonTemplates, Work, Diags)
                                                : supportCode({"support.h"}, Work, Diags);
  if (!Support)
    return std::nullopt;
  return IsPython ? launchers::writePython(Work, *Support)
                  : launchers::writeC(Work, *Support,
                                      identifierFromStem(llvm::sys::path::stem(Input.Path)));
}

} // namespace cu2cl
