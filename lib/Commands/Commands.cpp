#include "cu2cl/Commands/Commands.h"

#include "Arguments.h"
#include "cu2cl/Support/Files.h"
#include "llvm/Config/llvm-config.h"

using namespace llvm;

namespace cu2cl {
namespace {

struct Command {
  StringRef Name;
  OptionScope Scope;
  void (*Run)(const Arguments &, raw_ostream &, Diagnostics &);
  StringRef Help;
};

const Command Translate = {
    "", ForTranslate, runTranslate,
    "usage: cu2cl IN.cu [-o OUT.cl] [OPTIONS] [-- CLANG_FLAGS]\n\n"
    "Translates CUDA kernels to OpenCL C, and builds the result on a device.\n\n"
    "Other commands, each with its own --help:\n"
    "  cu2cl check FILE.cl              Build any OpenCL C file, and print the whole log\n"
    "  cu2cl devices                    List the OpenCL devices\n"
    "  cu2cl explain [NAME]             Explain a diagnostic, or list them\n"
    "  cu2cl migrate DIR -o OUT         Port a code base to plain C++ and OpenCL C\n"
    "  cu2cl record -o DIR -- PROGRAM   Run a program, and store its launches\n"
    "  cu2cl verify DIR FILE            Replay them with FILE's kernels, and compare\n"};

const Command Named[] = {
    {"check", ForCheck, runCheck,
     "usage: cu2cl check FILE.cl [OPTIONS] [-- BUILD_OPTIONS]\n\n"
     "Builds an OpenCL C file on a device, and prints the whole log.\n"},
    {"devices", ForDevices, runDevices,
     "usage: cu2cl devices\n\nLists the OpenCL devices, and what matters to a port.\n"},
    {"explain", ForExplain, runExplain,
     "usage: cu2cl explain [NAME]\n\nExplains the diagnostic NAME, or lists them all.\n"},
    {"migrate", ForMigrate, runMigrate,
     "usage: cu2cl migrate DIR -o OUT [OPTIONS]\n\n"
     "Ports a code base to plain C++ and OpenCL C, with a CMake build and a report.\n"},
    {"record", ForRecord, runRecord,
     "usage: cu2cl record -o DIR [OPTIONS] -- PROGRAM [ARGS]\n\n"
     "Runs a program, and stores its launches: arguments, and memory before and after.\n"
     "The program can come from cu2cl-nvcc, from a migration, or from nvcc -cudart shared.\n"},
    {"verify", ForVerify, runVerify,
     "usage: cu2cl verify DIR FILE [OPTIONS] [-- CLANG_FLAGS]\n\n"
     "Replays the launches recorded in DIR with the kernels of FILE, which is a .cu file or\n"
     "an edited .cl file, and compares the results.\n"}};

void run(const Command &Chosen, const Arguments &Args, raw_ostream &Out, Diagnostics &Diags) {
  if (Args.hasArg(OPT_Help)) {
    Out << Chosen.Help << "\nOptions:\n";
    printOptions(Out, Chosen.Scope);
    Out << "\nExit status: 0 done, 1 not translated, not built or not the same, 2 wrong usage.\n";
  } else if (Args.hasArg(OPT_Version)) {
    Out << "cu2cl " CU2CL_VERSION " (Clang " LLVM_VERSION_STRING ")\n";
  } else {
    Chosen.Run(Args, Out, Diags);
  }
}

int exitStatus(const Diagnostics &Diags) {
  for (const Diagnostic &D : Diags.all())
    if (D.Kind == &diag::CommandLine || D.Kind == &diag::SpacesInDefine)
      return 2;
  return Diags.hasErrors() ? 1 : 0;
}

int parseAndRun(const Command &Chosen, ArrayRef<const char *> Words) {
  Diagnostics Diags;
  std::string Printed;
  raw_string_ostream Out(Printed);
  Arguments Args = parseArguments(Words, Chosen.Scope, Diags);
  if (!Diags.hasErrors())
    run(Chosen, Args, Out, Diags);
  if (Error Failure = writeFileAtomically("-", Printed))
    Diags.error(diag::UnwritableOutput, {},
                "cannot write to standard output: " + toString(std::move(Failure)));
  if (Args.hasArg(OPT_NoWarnings))
    erase_if(Diags.all(), [](const Diagnostic &D) { return D.Level == Severity::Warning; });
  Diags.print(errs());
  return exitStatus(Diags);
}

} // namespace

int runCommand(ArrayRef<const char *> Args) {
  StringRef First = Args.empty() ? "" : Args.front();
  if (First == "help")
    return Args.size() > 1 ? runCommand({Args[1], "--help"}) : runCommand({"--help"});
  for (const Command &Candidate : Named)
    if (First == Candidate.Name)
      return parseAndRun(Candidate, Args.drop_front());
  return parseAndRun(Translate, Args);
}

} // namespace cu2cl
