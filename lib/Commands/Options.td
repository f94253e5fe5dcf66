// The options of cu2cl, and the commands that take each.

include "llvm/Option/OptParser.td"

def ForTranslate : OptionVisibility;
def ForCheck : OptionVisibility;
def ForDevices : OptionVisibility;
def ForExplain : OptionVisibility;
def ForMigrate : OptionVisibility;
def ForRecord : OptionVisibility;
def ForVerify : OptionVisibility;

class Switch<string name, string help, list<string> dashes = ["--"]>
    : Flag<dashes, name>, HelpText<help>;

// As in `-Idir` and `-I dir`.
class Short<string name, string value, string help>
    : JoinedOrSeparate<["-"], name>, MetaVarName<value>, HelpText<help>;

// As in `--emit cl` and `--emit=cl`.
multiclass Long<string name, string value, string help, list<string> dashes = ["--"]> {
  def NAME : Separate<dashes, name>, MetaVarName<value>, HelpText<help>;
  def NAME#Joined : Joined<dashes, name#"=">, Alias<!cast<Option>(NAME)>;
}

let Visibility = [ForTranslate, ForCheck, ForDevices, ForExplain, ForMigrate, ForRecord,
                  ForVerify] in {
  def Help : Switch<"help", "Print this help">;
  def : Flag<["-"], "h">, Alias<Help>;
}

let Visibility = [ForTranslate, ForCheck, ForDevices, ForMigrate, ForVerify] in
  defm Timeout : Long<"timeout", "SECONDS", "Give up on a driver after this long (default: 60)">;

let Visibility = [ForTranslate, ForCheck, ForRecord, ForVerify] in
  def Remaining : Option<["--"], "", KIND_REMAINING_ARGS>;

let Visibility = [ForTranslate, ForCheck, ForMigrate, ForVerify] in {
  def IncludeDirectory : Short<"I", "FOLDER", "Search FOLDER for headers">;
  def Define : Short<"D", "NAME[=VALUE]", "Define a macro">;
  def Undefine : Short<"U", "NAME", "Undefine a macro">;
  defm Device : Long<"device", "INDEX|NAME|all", "Build on this device (default: a GPU, else the first)">;
}

let Visibility = [ForTranslate, ForCheck, ForMigrate] in
  def RequireDevice : Switch<"require-device", "Fail if there is no OpenCL device">;

let Visibility = [ForTranslate, ForMigrate, ForRecord] in
  def Output : Short<"o", "OUT", "Write to OUT; a translation takes - for standard output">;

let Visibility = [ForTranslate] in {
  defm Emit : Long<"emit", "KIND", "Write cl (the default), header, manifest, spirv, python or host">;
  def Dependencies : Switch<"MD", "Also write a Make rule that lists the headers read", ["-"]>;
  def : Flag<["-"], "MMD">, Alias<Dependencies>;
  def DependencyFile : Short<"MF", "FILE", "Write that rule to FILE">;
  def DependencyTarget : Short<"MT", "TARGET", "Name that rule's target">;
  def PhonyTargets : Switch<"MP", "Add an empty rule for each header", ["-"]>;
  defm DumpAfter : Long<"dump-after", "PASS", "Print the tree after PASS, or after import">;
  def Verbose : Switch<"verbose", "Name the kernels, and the devices that built them">;
  def : Flag<["-"], "v">, Alias<Verbose>;
  def Version : Switch<"version", "Print the version">;
}

let Visibility = [ForTranslate, ForVerify] in {
  defm Kernel : Long<"kernel", "NAME", "Translate only this kernel; may be repeated">;
  defm Specialize : Long<"specialize", "KERNEL:ARG=MACRO", "Read MACRO in place of an argument">;
  defm Library : Long<"library", "FILE", "Look in FILE for device functions that the input lacks">;
}

let Visibility = [ForTranslate, ForMigrate] in
  def NoValidate : Switch<"no-validate", "Do not build the result">;

let Visibility = [ForTranslate, ForMigrate, ForVerify] in {
  def SystemDirectory : Short<"isystem", "FOLDER", "Search FOLDER for system headers">;
  def IncludeFile : Short<"include", "FILE", "Include FILE before the input">;
  defm Standard : Long<"std", "STANDARD", "The C++ standard (default: c++17)", ["-", "--"]>;
  defm Architecture : Long<"arch", "sm_NN", "Set __CUDA_ARCH__ (default: sm_80)", ["-", "--"]>;
  defm Instantiate : Long<"instantiate", "'k<float,16>'", "Instantiate a template kernel">;
  def Database : Short<"p", "BUILD", "Take flags from BUILD/compile_commands.json">;
  def SkipHostErrors : Switch<"skip-host-errors", "Only warn of errors that no kernel reaches">;
  def NoWarnings : Switch<"w", "Print no warnings", ["-"]>;
}

// `CodeOptions` reads these by their names.
def Code : OptionGroup<"code">;
let Visibility = [ForTranslate, ForMigrate, ForVerify], Group = Code in {
  defm Target : Long<"target", "LIST", "The drivers to write code for (default: all)">;
  def Split : Switch<"split", "Write templates once, and headers and helpers as files; -o is a folder">;
  def DemoteFp64 : Switch<"demote-fp64", "Compute doubles in float">;
  def Images : Switch<"images", "Make textures and surfaces OpenCL images">;
  def FastMath : Switch<"use_fast_math", "Use faster, less accurate math", ["--", "-"]>;
  defm Ftz : Long<"ftz", "true|false", "Let subnormal floats become zero", ["-", "--"]>;
  defm PrecDiv : Long<"prec-div", "true|false", "Round the division of floats correctly", ["-", "--"]>;
  defm PrecSqrt : Long<"prec-sqrt", "true|false", "Round square roots of floats correctly", ["-", "--"]>;
  defm Fmad : Long<"fmad", "true|false", "Let a multiplication fuse with an addition", ["-", "--"]>;
}

let Visibility = [ForMigrate] in {
  def Jobs : Short<"j", "N", "Work on N files at a time (default: one for each core)">;
  defm Exclude : Long<"exclude", "GLOB", "Leave out files and folders whose name or path matches">;
  def DryRun : Switch<"dry-run", "Write only the report">;
  defm Verify : Long<"verify", "DIR", "Replay the launches recorded in DIR with the ported kernels">;
}

let Visibility = [ForRecord] in {
  defm Launches : Long<"launches", "N|all", "Keep the first N launches of each kernel (default: 4)">;
  defm MaxSize : Long<"max-size", "BYTES", "Stop recording at this size, such as 500M (default: 8G)">;
  def Append : Switch<"append", "Add to the recording in the folder, and do not replace it">;
}

let Visibility = [ForVerify] in {
  defm Source : Long<"source", "FILE.cu", "The CUDA file that a .cl file came from">;
  defm Manifest : Long<"manifest", "FILE", "The manifest of a .cl file">;
  defm Json : Long<"json", "FILE", "Also write the verdicts as JSON; - is standard output">;
}

let Visibility = [ForMigrate, ForVerify] in {
  defm RelativeTolerance : Long<"rtol", "X", "The relative error that floats may have (default: by type)">;
  defm AbsoluteTolerance : Long<"atol", "X", "The absolute error that they may have on top">;
}

let Visibility = [ForCheck] in
  def BuildOption : Joined<["-"], "cl-">, MetaVarName<"OPTION">,
                    HelpText<"Pass a build option, such as -cl-std=CL3.0, to the driver">;

let Visibility = [ForDevices] in
  def SelfTest : Switch<"self-test", "Try the native code on each device, and say which code it gets">;

let Visibility = [ForExplain] in
  def Markdown : Switch<"markdown", "Print every explanation, as a page of the manual">;
