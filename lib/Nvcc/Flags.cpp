#include "Flags.h"
#include "Kinds.h"
#include "Toolkit.h"
#include "cu2cl/Support/Resources.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cu2cl::nvcc {
namespace {

/// Newer architectures promise instructions that the headers lack.
constexpr unsigned NewestArchitecture = 800;

bool startsWithAny(StringRef Flag, std::initializer_list<StringRef> Prefixes) {
  return any_of(Prefixes, [&](StringRef Prefix) { return Flag.starts_with(Prefix); });
}

/// The host's flags with one word to each, so that they can be sorted one by one.
Words joinedHostFlags(const Options &Opts) {
  Words Flags;
  for (ArrayRef<std::string> Rest = Opts.HostFlags; !Rest.empty();) {
    Flags.push_back(Rest.consume_front());
    if (Rest.empty())
      break;
    if (is_contained({"-I", "-D", "-U", "-L", "-isystem", "-iquote", "-idirafter", "-include"},
                     Flags.back()))
      Flags.back() += Rest.consume_front();
    else if (Flags.back() == "--param")
      Flags.back() += "=" + Rest.consume_front();
  }
  return Flags;
}

/// Whether a host flag changes how the source reads or how its types are laid out, so that the
/// device side needs it as well.
bool concernsBothSides(StringRef Flag) {
  return startsWithAny(Flag, {"-I", "-D", "-U", "-isystem", "-iquote", "-idirafter", "-include",
                              "-std=", "-fpack-struct"}) ||
         is_contained({"-fsigned-char", "-funsigned-char", "-fshort-enums", "-fshort-wchar",
                       "-fms-extensions"},
                      Flag);
}

bool concernsTheLink(StringRef Flag) {
  return startsWithAny(Flag, {"-Wl,", "-l", "-L", "-static", "-fuse-ld=", "-flto"}) ||
         is_contained({"-shared", "-rdynamic", "-pie", "-no-pie", "-s"}, Flag);
}

/// Clang's instrumentation would need Clang's run-time libraries.
bool needsClangRuntime(StringRef Flag) {
  return startsWithAny(Flag, {"-fprofile-", "-ftest-coverage", "--coverage"});
}

/// Our headers need C++14.
std::string standardFlag(StringRef Standard) {
  if (is_contained({"98", "03", "0x", "11"}, Standard.take_back(2)))
    return ("-std=" + Standard.drop_back(2) + "14").str();
  return ("-std=" + Standard).str();
}

/// A build that names a real toolkit's headers still gets ours first.
std::string behindOurHeaders(StringRef Flag) {
  StringRef Folder = Flag;
  if ((Folder.consume_front("-I") || Folder.consume_front("-isystem")) &&
      isNvidiaIncludeFolder(Folder))
    return ("-idirafter" + Folder).str();
  return Flag.str();
}

SourceInput sourceInput(const Options &Opts, StringRef Path) {
  SourceInput Input;
  Input.Path = Path.str();
  if (!Opts.Architectures.empty())
    Input.Architecture = std::min(*max_element(Opts.Architectures), NewestArchitecture);
  Input.Flags = versionMacros();
  Input.Flags.push_back("-D__CUDA_ARCH_LIST__=" + utostr(Input.Architecture));
  if (Opts.Relocatable)
    Input.Flags.emplace_back("-D__CUDACC_RDC__");
  if (!Opts.Standard.empty())
    Input.Flags.push_back(standardFlag(Opts.Standard));
  append_range(Input.Flags, map_range(Opts.SourceFlags, behindOurHeaders));
  for (const std::string &Joined : joinedHostFlags(Opts)) {
    StringRef Flag = Joined;
    if (concernsBothSides(Flag))
      Input.Flags.push_back(Flag.consume_front("-std=") ? standardFlag(Flag)
                                                        : behindOurHeaders(Flag));
  }
  return Input;
}

/// Clang warns of much that nvcc and g++ pass in silence. These are warnings that they share.
Words warningFlags(const Options &Opts) {
  Words Flags = {"-Wno-everything"};
  if (!Opts.Warnings)
    return Flags;
  Flags.emplace_back("-Wreturn-type");
  if (is_contained(Opts.HostFlags, "-Wall"))
    Flags.insert(Flags.end(), {"-Wformat", "-Wno-format-security", "-Wuninitialized",
                               "-Wno-sometimes-uninitialized", "-Wunused-variable"});
  copy_if(Opts.HostFlags, std::back_inserter(Flags),
          [](StringRef Flag) { return Flag.starts_with("-Wno-"); });
  return Flags;
}

} // namespace

TranslationOptions deviceSideOptions(const Options &Opts, StringRef Path) {
  TranslationOptions Device{{Opts.Code}};
  Device.Input = sourceInput(Opts, Path);
  // The device side parses the host's code too, with the headers that this macro brings in.
  if (is_contained(Opts.HostFlags, "-fopenmp"))
    Device.Input.Flags.emplace_back("-D_OPENMP=201511");
  Device.Relocatable = Opts.Relocatable;
  return Device;
}

HostUnit hostSideOptions(const Options &Opts, StringRef Path, Diagnostics &Diags) {
  HostUnit Host;
  Host.Input = sourceInput(Opts, Path);
  Host.Flags = warningFlags(Opts);
  for (const std::string &Flag : joinedHostFlags(Opts)) {
    if (concernsBothSides(Flag) || concernsTheLink(Flag) ||
        startsWithAny(Flag, {"-W", "-pedantic"}))
      continue;
    if (Flag == "-fopenmp")
      // With libgomp, Clang would ignore the directives.
      Host.Flags.emplace_back("-fopenmp=libomp");
    else if (!needsClangRuntime(Flag) && isClangFlag(Flag))
      Host.Flags.push_back(Flag);
    else
      Diags.warning(diag::HostFlagIgnored, {},
                    "'" + Flag + "' is ignored for the host code of '" + Path.str() + "'");
  }
  return Host;
}

Words hostCompilerFlags(const Options &Opts, FileKind Kind) {
  Words Flags = {"-x", Kind == FileKind::C ? "c" : "c++", "-D__NVCC__", "-D__CU2CL__"};
  append_range(Flags, versionMacros());
  if (Kind == FileKind::Cxx && !Opts.Standard.empty())
    Flags.push_back("-std=" + Opts.Standard);
  if (!Opts.Warnings)
    Flags.emplace_back("-w");
  Flags.push_back("-isystem" + headersDirectory());
  append_range(Flags, map_range(Opts.SourceFlags, behindOurHeaders));
  append_range(Flags, map_range(joinedHostFlags(Opts), behindOurHeaders));
  return Flags;
}

} // namespace cu2cl::nvcc
