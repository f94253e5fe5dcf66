// The only file here that includes the JSON library, which is slow to compile.

#include "cu2cl/Recording/Job.h"
#include "cu2cl/Recording/Recording.h"

#include <nlohmann/json.hpp>

namespace cu2cl::recording {

// The members' names are the keys in the file, so renaming one changes the format.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Data, Size, Blocks)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Region, Address, Variable, Before, After, Format, Extent, Flags)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Texture, Handle, IsSurface, Resource, Sampling)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Launch, Symbol, Device, Module, Number, Grid, Block, SharedBytes,
                                   HeapBytes, Seconds, Arguments, Regions, Textures, Printed,
                                   Manifest, Source)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Module, Source, Kernels)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Process, Program, Modules, Notes)

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Tolerance, Relative, Absolute)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Task, File, Launch, Kernel)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Job, Manifest, Source, BuildOptions, Device, TimeLimit, Allowed,
                                   DemotedFp64, FunctionNumbers, RelocateAll, Tasks)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Finding, Parameter, Field, Element, Recorded, Replayed,
                                   Differing, LargestError, Cause)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Outcome, State, Reached, Reason, Excuse, HasDoubtfulWords,
                                   Seconds, Findings)

template <class T> std::string encode(const T &Value) {
  std::string Bytes;
  nlohmann::json::to_cbor(Value, Bytes);
  return Bytes;
}

template <class T> T decode(std::string_view Bytes) {
  try {
    return nlohmann::json::from_cbor(Bytes).get<T>();
  } catch (const nlohmann::json::exception &Cause) {
    throw Problem(Cause.what());
  }
}

#define CU2CL_ENCODED(T)                                                                           \
  template std::string encode(const T &);                                                          \
  template T decode(std::string_view);
CU2CL_ENCODED(Launch)
CU2CL_ENCODED(Process)
CU2CL_ENCODED(Job)
CU2CL_ENCODED(Outcome)

} // namespace cu2cl::recording
