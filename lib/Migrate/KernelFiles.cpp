#include "Paths.h"
#include "Steps.h"
#include "cu2cl/Abi/Image.h"
#include "cu2cl/Abi/Manifest.h"
#include "cu2cl/Support/Archive.h"

using namespace llvm;

namespace cu2cl::migrate {
namespace {

std::set<std::string> variablesOf(StringRef Manifest) {
  std::set<std::string> Symbols;
  std::string Problem;
  if (std::optional<abi::Manifest> Contents = abi::readManifest(Manifest, Problem))
    for (const abi::VariableInfo &Variable : Contents->Variables)
      Symbols.insert(Variable.Symbol);
  return Symbols;
}

std::string registrationTable(const Unit &U) {
  std::string Text;
  raw_string_ostream Out(Text);
  Out << "// Ties the host code's stubs and variables to the OpenCL C of the same name as this "
         "file.\n"
         "// Each string is a \"symbol\" in the manifest.\n\n"
      << "extern const unsigned char " << imageSymbol(U) << "[];\n\n"
      << "CU2CL_REGISTER_MODULE {\n"
      << "  cu2clModule cu2clSelf = cu2cl::registerImage(" << imageSymbol(U) << ");\n";
  for (const host::HostKernel &Kernel : U.Host.Kernels)
    if (U.translated(Kernel.Symbol) && Kernel.Obstacle.empty())
      Out << "  cu2cl::registerKernel<" << Kernel.ParameterTypes << ">(\n      cu2clSelf, "
          << Kernel.Reference << ", \"" << Kernel.Symbol << "\");\n";
  std::set<std::string> Known = variablesOf(U.Port.Result.Manifest);
  for (const host::HostVariable &Variable : U.Host.Variables)
    if (Known.count(Variable.Symbol))
      Out << "  cu2cl::registerVariable(cu2clSelf, " << Variable.Reference << ", \""
          << Variable.Symbol << "\");\n";
  Out << "}\n";
  if (std::string Requests = abi::linkerRequests(U.Port.Result.Manifest); !Requests.empty()) {
    Out << "\n// Makes the linker take the files that define the kernels' extern variables.\n"
           "__asm__(\"";
    Out.write_escaped(Requests) << "\");\n";
  }
  return Text;
}

} // namespace

std::string imageSymbol(const Unit &U) {
  // Paths that differ only in punctuation must still give different names.
  return "cu2cl_image_" + identifier(U.Stem) + "_" + digest(U.Stem).substr(0, 6);
}

void addKernelFiles(CodeBase &Code) {
  for (const Unit &U : Code.Units) {
    if (!U.Port.Rejected.empty())
      Code.Outputs[U.openCLFile() + ".rejected"].Bytes = U.Port.Rejected;
    if (!U.hasImage())
      continue;
    Code.Outputs[U.openCLFile()].Bytes = U.Port.Result.OpenCL;
    Code.Outputs[U.manifestFile()].Bytes = U.Port.Result.Manifest;
    Code.Outputs[U.manifestFile()].Describes = U.openCLFile();
    Code.Outputs[U.tableFile()].Bytes = registrationTable(U);
  }
}

} // namespace cu2cl::migrate
