#include "Arguments.h"
#include "cu2cl/Validate/Check.h"

using namespace llvm;

namespace cu2cl {

void runCheck(const Arguments &Args, raw_ostream &Out, Diagnostics &Diags) {
  CheckOptions Options{validationOptions(Args, Diags)};
  Options.FileName = onlyInput(Args, "OpenCL C file", Diags);
  Options.IncludeDirectories = Args.getAllArgValues(OPT_IncludeDirectory);
  for (const opt::Arg *Macro : Args.filtered(OPT_Define, OPT_Undefine))
    Options.Macros.push_back((Macro->getSpelling() + Macro->getValue()).str());
  for (const opt::Arg *Option : Args.filtered(OPT_BuildOption))
    Options.BuildOptions.push_back(Option->getAsString(Args));
  append_range(Options.BuildOptions, Args.getAllArgValues(OPT_Remaining));
  if (!Diags.hasErrors())
    checkOpenCLFile(Options, Out, Diags);
}

} // namespace cu2cl
