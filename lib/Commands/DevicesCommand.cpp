#include "Arguments.h"
#include "cu2cl/Target/Target.h"
#include "cu2cl/Validate/Devices.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cu2cl {
namespace {

std::string sizeText(uint64_t Bytes) {
  constexpr const char *Units[] = {"bytes", "KiB", "MiB", "GiB"};
  size_t Unit = 0;
  auto Size = static_cast<double>(Bytes);
  for (; Size >= 1024 && Unit + 1 < std::size(Units); ++Unit)
    Size /= 1024;
  std::string Number = formatv("{0:F1}", Size);
  return formatv("{0} {1}", StringRef(Number).split(".0").first, Units[Unit]);
}

void printDevice(const DeviceInfo &Device, raw_ostream &Out) {
  auto Row = [&](StringRef Label, const Twine &Value) {
    Out << formatv("   {0,-18}", Label) << Value << '\n';
  };
  Out << Device.Index << ": " << Device.Name << (Device.IsDefault ? " (default)\n" : "\n");
  Row("type", Device.Type + ", " + Twine(Device.ComputeUnits) + " compute units");
  Row("platform", Device.Platform);
  Row("version", Device.Version + ", driver " + Device.Driver);
  Row("fp64", Device.HasFp64 ? "yes" : "no: kernels with doubles need --demote-fp64");
  Row("64-bit atomics", Device.hasExtension("cl_khr_int64_base_atomics") ? "yes" : "no");
  Row("SVM", Device.SharedVirtualMemory == "none"
                 ? "none: device pointers cannot be stored in memory"
                 : Device.SharedVirtualMemory);
  Row("SPIR-V", StringRef(Device.IntermediateLanguages).contains("SPIR-V") ? "yes" : "no");
  Row("target", Device.Target);
  if (const target::Target *Code = target::findTarget(Device.Target))
    Row("warp path", StringRef(Code->WarpPath));
  if (!Device.SelfTest.empty())
    Row("self-test", Device.SelfTest);
  Row("work-group size", Twine(Device.MaxWorkGroupSize));
  Row("global memory", sizeText(Device.GlobalBytes) + ", at most " +
                           sizeText(Device.MaxAllocationBytes) + " in one allocation");
  Row("local memory", sizeText(Device.LocalBytes));
  Row("constant memory", sizeText(Device.ConstantBytes) + ", in at most " +
                             Twine(Device.MaxConstantArguments) + " parameters");
}

} // namespace

void runDevices(const Arguments &Args, raw_ostream &Out, Diagnostics &Diags) {
  unsigned TimeLimit = validationOptions(Args, Diags).TimeLimit;
  if (Args.hasArg(OPT_INPUT))
    reportUsage("'cu2cl devices' takes no arguments", Diags);
  if (Diags.hasErrors())
    return;
  ListSeparator BlankLine("\n");
  for (const DeviceInfo &Device : listDevices(TimeLimit, Diags, Args.hasArg(OPT_SelfTest)))
    printDevice(Device, Out << BlankLine);
}

} // namespace cu2cl
