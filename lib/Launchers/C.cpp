// The header of --emit host: the support code, the structs, the launchers, and then what builds
// them.

#include "CTypes.h"
#include "Languages.h"
#include "cu2cl/Support/CText.h"
#include "cu2cl/Target/Quirks.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cu2cl::launchers {
namespace {

using abi::ParameterKind;

/// The words that CUDA C++ leaves free and that C, a later C++ or their libraries take.
constexpr StringLiteral Reserved =
    "restrict typeof typeof_unqual asm bool true false char8_t concept requires consteval "
    "constinit co_await co_return co_yield complex imaginary noreturn size_t linux unix NULL";

std::string comment(StringRef Text) {
  std::string Safe;
  for (char C : Text) {
    // Neither end nor start a comment, and make no trigraph.
    if (!Safe.empty() && is_contained({"*/", "/*", "??"}, std::string{Safe.back(), C}))
      Safe += ' ';
    Safe += uint8_t(C) < ' ' ? '?' : C;
  }
  return Safe;
}

class CWriter {
public:
  CWriter(const Plan &Work, const std::string &Prefix)
      : Work(Work), Contents(Work.Contents), Prefix(Prefix), Globals(functionNames()),
        Types(Work, Prefix, Globals) {}

  std::string write(StringRef Support) {
    Out << formatv(R"(/* The kernels of {0}, for C and C++ with OpenCL. Written by cu2cl.

       {1}_kernels k;
       if ({1}_create(&k, queue, NULL) || {1}_launch_NAME(&k, grid, block, ..., shared))
         fprintf(stderr, "%s\n", k.module.error);
       {1}_release(&k);

   The structs, the launchers and the OpenCL C follow the code that they share. */

#ifndef CU2CL_HOST_OF_{1}
#define CU2CL_HOST_OF_{1}

)",
                   comment(Contents.Source), Prefix)
        << StringRef(Support).rtrim() << "\n\n"
        << Types.definitions();
    writeState();
    for (size_t Index : Work.Variables)
      writeAccessors(Index);
    for (auto [Index, Kernel] : enumerate(Contents.Kernels))
      writeLauncher(Kernel, Index);
    writeRelease();
    writeCreate();
    Out << "\n#endif\n";
    return std::move(Text);
  }

private:
  Scope functionNames() {
    Scope Taken;
    Taken.Prefixes = {"cl_", "CL_", "cu2cl_", "CU2CL_"};
    Taken.reserve(Reserved);
    Scope Members = Taken;
    Members.reserve("module kernels");
    for (const char *Name : {"kernels", "create", "release"})
      Taken.reserve(Prefix + "_" + Name);
    for (const abi::KernelInfo &Kernel : Contents.Kernels)
      Launchers.push_back(Taken.claim(Prefix + "_launch_" + launcherName(Kernel).str()));
    for (size_t Index : concat<const size_t>(Work.Variables, Work.References)) {
      const std::string &Name = Fields[Index] = Members.claim(Contents.Variables[Index].Name);
      Taken.reserve(Prefix + "_set_" + Name + " " + Prefix + "_get_" + Name);
    }
    return Taken;
  }

  std::string self() const { return Prefix + "_kernels *k"; }

  void startFunction(const std::string &Name, ArrayRef<std::string> Parameters) {
    Out << listing(0, "static inline cl_int " + Name + "(", Parameters, ") {");
  }

  void writeState() {
    Out << "typedef struct " << Prefix << "_kernels {\n  cu2cl_module module;\n"
        << "  cl_kernel kernels[" << std::max<size_t>(Contents.Kernels.size(), 1) << "];\n";
    for (size_t Index : Work.Variables)
      Out << "  cu2cl_memory " << Fields[Index] << ";\n";
    if (!Work.References.empty())
      Out << "  /* Set these to bind the references. A surface needs no sampler. */\n";
    for (size_t Index : Work.References)
      Out << "  cu2cl_texture_image " << Fields[Index] << ";\n";
    Out << "} " << Prefix << "_kernels;\n";
  }

  void writeAccessors(size_t Index) {
    const abi::VariableInfo &Variable = Contents.Variables[Index];
    if (!Variable.CudaType)
      return;
    Out << "\n/* " << (Variable.Constant ? "__constant__ " : "__device__ ")
        << comment(Work.declarationOf(*Variable.CudaType, Variable.Name))
        << ". These wait, and count in bytes. */\n";
    for (bool Sets : {true, false}) {
      startFunction(
          Prefix + (Sets ? "_set_" : "_get_") + Fields[Index],
          {self(), Sets ? "const void *from" : "void *to", "size_t size", "size_t offset"});
      Out << listing(2, "return cu2cl_copy(",
                     {"&k->module", stringLiteralInC(Variable.Name), "&k->" + Fields[Index],
                      Sets ? "NULL, from" : "to, NULL", "size", "offset"},
                     ");")
          << "}\n";
    }
  }

  std::string declaration(const abi::ParameterInfo &Parameter, const std::string &Name) const {
    if (Parameter.Kind == ParameterKind::Value)
      return Types.declaration(*Parameter.CudaType, Name);
    bool IsTexture = Parameter.isImage() && Parameter.Image.Access == abi::ImageAccess::Texture;
    return (IsTexture ? "cu2cl_texture_image " : "cl_mem ") + Name;
  }

  void writeLauncher(const abi::KernelInfo &Kernel, size_t Index) {
    Out << "\n/* " << comment(Work.signatureOf(Kernel)) << " */\n";
    std::vector<std::string> Parameters = {self(), "cu2cl_dim3 grid", "cu2cl_dim3 block"};
    if (std::string Obstacle = Work.obstacleTo(Kernel); !Obstacle.empty()) {
      Parameters.emplace_back("...");
      startFunction(Launchers[Index], Parameters);
      Out << "  (void)grid, (void)block;\n"
          << listing(2, "return cu2cl_fail(",
                     {"&k->module", "CL_INVALID_OPERATION", "\"%s\"",
                      stringLiteralInC(Kernel.Name + " cannot be launched: " + Obstacle)},
                     ");")
          << "}\n";
      return;
    }
    Scope Locals = Globals;
    Locals.reserve("k grid block shared launch");
    std::vector<std::string> Values;
    for (const abi::ParameterInfo &Parameter : Kernel.Parameters) {
      Values.push_back(Parameter.isArgument()      ? Locals.claim(Parameter.CudaName)
                       : Parameter.takesVariable() ? "k->" + Fields[Parameter.Variable]
                                                   : "");
      if (Parameter.isArgument())
        Parameters.push_back(declaration(Parameter, Values.back()));
    }
    Parameters.emplace_back("size_t shared");
    startFunction(Launchers[Index], Parameters);
    Out << listing(
        2, "cu2cl_launch launch = cu2cl_start(",
        {"&k->module", "&k->kernels[" + utostr(Index) + "]", stringLiteralInC(Kernel.Name)}, ");");
    if (Kernel.StoredPointers)
      step("cu2cl_follows_pointers",
           stringLiteralInC(Kernel.Name + ", at " + Work.svmLineOf(Kernel) + ","));
    for (size_t I = 0; I < Values.size(); ++I)
      pass(Kernel, I, Values);
    Out << "  return cu2cl_run(&launch, grid, block, shared, " << Kernel.MaxThreads << ");\n}\n";
  }

  void step(StringRef Function, ArrayRef<std::string> Arguments = {}) {
    std::vector<std::string> All = {"&launch"};
    append_range(All, Arguments);
    Out << listing(2, Function.str() + "(", All, ");");
  }

  void pass(const abi::KernelInfo &Kernel, size_t Index, ArrayRef<std::string> Values) {
    const abi::ParameterInfo &Parameter = Kernel.Parameters[Index];
    const std::string &Value = Values[Index];
    auto NameOf = [&](size_t I) { return stringLiteralInC(Kernel.Parameters[I].CudaName); };
    auto SurfaceOf = [&](size_t I) {
      return Values[I] + (Kernel.Parameters[I].isArgument() ? "" : ".image");
    };
    const abi::ImageUse &Use = Parameter.Image;
    switch (Parameter.Kind) {
    case ParameterKind::Value:
      return step("cu2cl_value", {NameOf(Index), "&" + Value, "sizeof " + Value});
    case ParameterKind::Pointer:
      return step("cu2cl_pointer", {NameOf(Index), Value});
    case ParameterKind::Variable:
      return step("cu2cl_pointer", {NameOf(Index), Value + ".buffer"});
    case ParameterKind::DynamicShared:
      return step("cu2cl_dynamic_shared", {"shared"});
    case ParameterKind::Image:
    case ParameterKind::BoundImage: {
      bool IsTexture = Use.Access == abi::ImageAccess::Texture;
      const char *Integer =
          Use.Kind == abi::ChannelKind::Signed ? "CL_SIGNED_INT" : "CL_UNSIGNED_INT";
      return step(IsTexture ? "CU2CL_TEXTURE" : "CU2CL_SURFACE",
                  {NameOf(Index), IsTexture ? Value : SurfaceOf(Index),
                   "CL_MEM_OBJECT_" + shapeName(Use), "CL_" + std::string("RGBA", Use.Channels),
                   Use.Kind == abi::ChannelKind::Float ? "CL_FLOAT" : Integer + utostr(Use.Bits)});
    }
    case ParameterKind::Sampler:
      return step("cu2cl_sampler", {NameOf(Parameter.Handle), Values[Parameter.Handle] + ".sampler",
                                    toStringRef(Kernel.Parameters[Parameter.Handle].Image.Kind !=
                                                abi::ChannelKind::Float)
                                        .str()});
    case ParameterKind::ImageCopy:
      return step("cu2cl_image_copy", SurfaceOf(Parameter.Handle));
    default:
      return step("cu2cl_" + std::string(abi::nameOf(Parameter.Kind)));
    }
  }

  void writeRelease() {
    Out << "\n/* Waits for the queue. Call it also after " << Prefix << "_create has failed. */\n"
        << "static inline void " << Prefix << "_release(" << self() << ") {\n";
    for (size_t Index : Work.Variables)
      Out << "  cu2cl_release_memory(&k->" << Fields[Index] << ");\n";
    Out << "  cu2cl_close(&k->module, k->kernels, " << Contents.Kernels.size() << ");\n"
        << "  memset(k, 0, sizeof *k);\n}\n";
  }

  void writeCreate() {
    Out << "\n/* Builds the kernels for the queue's device, with more `options` unless that is "
           "null. */\n";
    startFunction(Prefix + "_create", {self(), "cl_command_queue queue", "const char *options"});
    writeData();
    Out << "  cu2cl_module *m = &k->module;\n  memset(k, 0, sizeof *k);\n"
        << "  cl_int status = cu2cl_open(m, queue, " << toStringRef(Work.has("svm")) << ");\n";
    auto Then = [&](StringRef Function, ArrayRef<std::string> Arguments) {
      Out << "  if (!status)\n" << listing(4, "status = " + Function.str() + "(", Arguments, ");");
    };
    for (const auto &[Feature, Line] : Work.Needs)
      Then("cu2cl_require", {"m", stringLiteralInC(Feature), stringLiteralInC(Line)});
    Then("cu2cl_build", {"m", stringLiteralInC(Contents.Source), "source", "options", "settings",
                         "/*flush_subnormals=*/" + toStringRef(Work.FlushesSubnormals).str(),
                         "/*round_correctly=*/" + toStringRef(Work.RoundsCorrectly).str()});
    for (size_t Index : Work.Variables) {
      const abi::VariableInfo &Variable = Contents.Variables[Index];
      Then("cu2cl_new_memory", {"m", "&k->" + Fields[Index], utostr(Variable.Size),
                                Variable.Initial.empty() ? "NULL" : "initial_" + Fields[Index],
                                utostr(Variable.Initial.size())});
    }
    for (size_t Index : Work.Variables)
      for (const abi::Relocation &Entry : Contents.Variables[Index].Relocations)
        Then("cu2cl_point_to", {"m", "&k->" + Fields[Index], utostr(Entry.Offset),
                                "&k->" + Fields[Entry.Variable], itostr(Entry.Addend)});
    Out << "  return status;\n}\n";
  }

  void writeData() {
    auto Array = [&](const std::string &Name, StringRef Bytes) {
      Out << "  CU2CL_EXTENSION static const char " << Name << "[] =" << characterArrayInC(Bytes)
          << ";\n";
    };
    Array("source", Work.OpenCL);
    for (size_t Index : Work.Variables)
      if (const std::string &Bytes = Contents.Variables[Index].Initial; !Bytes.empty())
        Array("initial_" + Fields[Index], Bytes);
    Out << "  static const cu2cl_setting settings[] = {\n";
    for (const target::Setting &Each : Work.Settings)
      Out << "      {" << stringLiteralInC(Each.Platform) << ", " << Each.FirstVersion << ", "
          << (Each.LastVersion == target::AnyVersion ? "~0UL" : utostr(Each.LastVersion)) << ", "
          << stringLiteralInC(Each.Name) << ", " << stringLiteralInC(Each.Value) << "},\n";
    Out << "      {NULL, 0, 0, NULL, NULL}};\n";
  }

  const Plan &Work;
  const abi::Manifest &Contents;
  std::string Prefix;
  std::vector<std::string> Launchers;
  /// The members that stand for variables, by index.
  std::map<size_t, std::string> Fields;
  Scope Globals;
  CTypes Types;
  std::string Text;
  raw_string_ostream Out{Text};
};

} // namespace

std::string writeC(const Plan &Work, StringRef Support, const std::string &Prefix) {
  // The support code's own names start so.
  bool IsKept = is_contained({"cl", "cu2cl"}, StringRef(Prefix).split('_').first.lower());
  return CWriter(Work, (IsKept ? "kernels_" : "") + Prefix).write(Support);
}

} // namespace cu2cl::launchers
