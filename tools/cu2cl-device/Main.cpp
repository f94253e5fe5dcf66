// Talks to OpenCL drivers for cu2cl, so that their crashes and hangs stay in this process.

#include "Device/CodePath.h"
#include "Device/Discovery.h"
#include "Device/SelfTest.h"
#include "Report.h"

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <sstream>
#include <sys/prctl.h>

using namespace cu2cl;
using namespace cu2cl::runtime;

namespace {

template <typename T> T property(cl_device_id Device, cl_device_info Key) {
  return query<T>(clGetDeviceInfo, Device, Key);
}

std::string text(cl_device_id Device, cl_device_info Key) {
  return queryText(clGetDeviceInfo, Device, Key);
}

const char *typeName(cl_device_id Device) {
  cl_device_type Type = typeOf(Device);
  return Type & CL_DEVICE_TYPE_GPU ? "GPU" : Type & CL_DEVICE_TYPE_CPU ? "CPU" : "accelerator";
}

const char *svmLevel(cl_device_id Device) {
  auto Capabilities = property<cl_device_svm_capabilities>(Device, CL_DEVICE_SVM_CAPABILITIES);
  if (Capabilities & CL_DEVICE_SVM_FINE_GRAIN_BUFFER)
    return "fine-grained";
  return Capabilities & CL_DEVICE_SVM_COARSE_GRAIN_BUFFER ? "coarse-grained" : "none";
}

void describeDevice(cl_device_id Device, Report &Out) {
  Out.add("device", text(Device, CL_DEVICE_NAME));
  Out.add("platform", platformName(Device));
  Out.add("target", std::string(target::defaultTarget(driverOf(Device).Kind).Name));
  Out.add("type", typeName(Device));
  Out.add("opencl", text(Device, CL_DEVICE_VERSION));
  Out.add("driver", text(Device, CL_DRIVER_VERSION));
  Out.add("extensions", text(Device, CL_DEVICE_EXTENSIONS));
  Out.add("svm", svmLevel(Device));
  Out.add("il", text(Device, CL_DEVICE_IL_VERSION));
  Out.add("fp64", property<cl_device_fp_config>(Device, CL_DEVICE_DOUBLE_FP_CONFIG));
  Out.add("compute-units", property<cl_uint>(Device, CL_DEVICE_MAX_COMPUTE_UNITS));
  Out.add("work-group-size", largestWorkGroup(Device));
  Out.add("constant-arguments", property<cl_uint>(Device, CL_DEVICE_MAX_CONSTANT_ARGS));
  Out.add("global-bytes", property<cl_ulong>(Device, CL_DEVICE_GLOBAL_MEM_SIZE));
  Out.add("allocation-bytes", property<cl_ulong>(Device, CL_DEVICE_MAX_MEM_ALLOC_SIZE));
  Out.add("local-bytes", property<cl_ulong>(Device, CL_DEVICE_LOCAL_MEM_SIZE));
  Out.add("constant-bytes", property<cl_ulong>(Device, CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE));
}

bool failed(cl_int Code, Report &Out) {
  if (Code != CL_SUCCESS)
    Out.add("error", describeStatus(Code));
  return Code != CL_SUCCESS;
}

void createKernels(cl_program Program, cl_device_id Device, Report &Out) {
  std::istringstream Names(queryText(clGetProgramInfo, Program, CL_PROGRAM_KERNEL_NAMES));
  for (std::string Name; std::getline(Names, Name, ';');) {
    Out.add("step", "creating kernel '" + Name + "'");
    cl_int Code = CL_SUCCESS;
    cl_kernel Kernel = clCreateKernel(Program, Name.c_str(), &Code);
    if (failed(Code, Out))
      return;
    Out.add("kernel", Name);
    Out.add("kernel-local-bytes",
            query<cl_ulong>(clGetKernelWorkGroupInfo, Kernel, Device, CL_KERNEL_LOCAL_MEM_SIZE));
  }
}

std::string contentsOf(const char *Path) {
  std::ostringstream Contents;
  Contents << std::ifstream(Path, std::ios::binary).rdbuf();
  return Contents.str();
}

void selfTest(cl_device_id Device, Report &Out) {
  Out.add("step", "running the self-test");
  if (const target::Target *Native = nativeCandidate(Device)) {
    SelfTestResult Result = runSelfTest(Device, *Native, /*Reuse=*/false);
    Out.add("self-test", std::string(Native->Name) +
                             (Result.passed()                               ? " passed"
                              : Result.Outcome == SelfTestResult::TooNarrow ? " does not fit: "
                                                                            : " failed: ") +
                             Result.Reason);
  } else {
    Out.add("self-test", "no native code to try");
  }
  Out.add("target", std::string(choosePath(Device, {}, /*Plain=*/false).Chosen->Name));
}

/// Adds the options for the code that the device gets. Returns false if the file has none for it.
bool choose(cl_device_id Device, const char *ManifestPath, std::string &Options, Report &Out) {
  std::string Problem;
  abi::Manifest Contents =
      abi::readManifest(contentsOf(ManifestPath), Problem).value_or(abi::Manifest());
  Out.add("step", "running the self-test");
  CodePath Path = choosePath(Device, needsOf(Contents), /*Plain=*/false);
  Out.add(Path.Chosen ? "path-warning" : "path-refusal", Path.Problem);
  Options += Path.Options;
  return Path.Chosen;
}

void build(cl_device_id Device, const char *Path, const char *Options, Report &Out) {
  std::string Source = contentsOf(Path);
  const char *Text = Source.c_str();

  Out.add("step", "creating a context");
  cl_int Code = CL_SUCCESS;
  cl_context Context = clCreateContext(nullptr, 1, &Device, nullptr, nullptr, &Code);
  if (failed(Code, Out))
    return;
  Out.add("step", "building the program");
  cl_program Program = clCreateProgramWithSource(Context, 1, &Text, nullptr, &Code);
  if (failed(Code, Out))
    return;
  Code = clBuildProgram(Program, 1, &Device, Options, nullptr, nullptr);
  Out.add("log", queryText(clGetProgramBuildInfo, Program, Device, CL_PROGRAM_BUILD_LOG));
  if (!failed(Code, Out))
    createKernels(Program, Device, Out);
}

} // namespace

int main(int Argc, char **Argv) {
  if (Argc < 3 || Argc > 6) {
    std::fputs("usage: cu2cl-device REPORT DEVICE [--self-test | FILE.cl OPTIONS [MANIFEST]]\n"
               "cu2cl runs this program. Use `cu2cl devices` or `cu2cl check`.\n",
               stderr);
    return 2;
  }
  // A driver that hangs must not outlive a cu2cl that was killed.
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  Report Out(Argv[1]);
  Out.add("step", "listing devices");
  DeviceIds Devices = installedDevices();
  for (cl_device_id Device : Devices) {
    describeDevice(Device, Out);
    if (Argc == 4)
      selfTest(Device, Out);
  }
  size_t Chosen = 0;
  while (Chosen < Devices.size() && !isChosen(Argv[2], Chosen, Devices))
    ++Chosen;
  if (Chosen < Devices.size()) {
    Out.add("chosen", Chosen);
    std::string Options = Argc >= 5 ? Argv[4] : "";
    if (Argc == 5 || (Argc == 6 && choose(Devices[Chosen], Argv[5], Options, Out)))
      build(Devices[Chosen], Argv[3], Options.c_str(), Out);
  }
  Out.add("end", "");
  // Unloading a driver takes time, and some crash while they do it.
  std::fflush(nullptr);
  std::_Exit(0);
}
