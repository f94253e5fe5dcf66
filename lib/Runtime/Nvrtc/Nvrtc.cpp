// nvrtc.h.

#include "Translator.h"
#include "cuda.h"

#include <algorithm>
#include <utility>

using namespace cu2cl;

struct _nvrtcProgram {
  abi::CompileRequest Request;
  std::optional<runtime::Compiled> Result;
};

namespace {

constexpr int Architectures[] = {50, 52, 53, 60, 61, 62, 70, 72, 75, 80, 86, 87, 89, 90};

enum class Output { Log, Module };

std::string textOf(nvrtcProgram Program, Output Which) {
  if (!Program->Result)
    return "";
  return Which == Output::Log ? Program->Result->Log : Program->Result->Answer.Module;
}

nvrtcResult checkArguments(nvrtcProgram Program, bool OthersAreValid) {
  return !Program         ? NVRTC_ERROR_INVALID_PROGRAM
         : OthersAreValid ? NVRTC_SUCCESS
                          : NVRTC_ERROR_INVALID_INPUT;
}

nvrtcResult getSize(nvrtcProgram Program, Output Which, size_t *Size) {
  if (nvrtcResult Error = checkArguments(Program, Size))
    return Error;
  *Size = textOf(Program, Which).size() + 1;
  return NVRTC_SUCCESS;
}

nvrtcResult getText(nvrtcProgram Program, Output Which, char *Buffer) {
  if (nvrtcResult Error = checkArguments(Program, Buffer))
    return Error;
  std::string Text = textOf(Program, Which);
  std::copy_n(Text.c_str(), Text.size() + 1, Buffer);
  return NVRTC_SUCCESS;
}

bool areTexts(const char *const *List, int Count) {
  return Count == 0 || (Count > 0 && List && !std::count(List, List + Count, nullptr));
}

} // namespace

const char *nvrtcGetErrorString(nvrtcResult Result) {
  switch (Result) {
#define CU2CL_CASE(Name)                                                                           \
  case Name:                                                                                       \
    return #Name;
    CU2CL_NVRTC_RESULTS(CU2CL_CASE)
#undef CU2CL_CASE
  default:
    return "NVRTC_ERROR unknown";
  }
}

nvrtcResult nvrtcVersion(int *Major, int *Minor) {
  if (!Major || !Minor)
    return NVRTC_ERROR_INVALID_INPUT;
  *Major = CUDA_VERSION / 1000;
  *Minor = CUDA_VERSION % 1000 / 10;
  return NVRTC_SUCCESS;
}

nvrtcResult nvrtcGetNumSupportedArchs(int *Count) {
  if (!Count)
    return NVRTC_ERROR_INVALID_INPUT;
  *Count = std::size(Architectures);
  return NVRTC_SUCCESS;
}

nvrtcResult nvrtcGetSupportedArchs(int *List) {
  if (!List)
    return NVRTC_ERROR_INVALID_INPUT;
  std::copy(std::begin(Architectures), std::end(Architectures), List);
  return NVRTC_SUCCESS;
}

nvrtcResult nvrtcCreateProgram(nvrtcProgram *Program, const char *Source, const char *Name,
                               int Count, const char *const *Headers, const char *const *Names) {
  if (!Program)
    return NVRTC_ERROR_INVALID_PROGRAM;
  if (!Source || !areTexts(Headers, Count) || !areTexts(Names, Count))
    return NVRTC_ERROR_INVALID_INPUT;
  abi::CompileRequest Request{{Name && *Name ? Name : "default_program"}, {Source}, {}, {}};
  Request.FileNames.insert(Request.FileNames.end(), Names, Names + Count);
  Request.FileContents.insert(Request.FileContents.end(), Headers, Headers + Count);
  *Program = new _nvrtcProgram{std::move(Request), std::nullopt};
  return NVRTC_SUCCESS;
}

nvrtcResult nvrtcDestroyProgram(nvrtcProgram *Program) {
  if (!Program || !*Program)
    return NVRTC_ERROR_INVALID_PROGRAM;
  delete std::exchange(*Program, nullptr);
  return NVRTC_SUCCESS;
}

nvrtcResult nvrtcAddNameExpression(nvrtcProgram Program, const char *Expression) {
  if (nvrtcResult Error = checkArguments(Program, Expression))
    return Error;
  if (Program->Result)
    return NVRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION;
  Program->Request.NameExpressions.emplace_back(Expression);
  return NVRTC_SUCCESS;
}

nvrtcResult nvrtcCompileProgram(nvrtcProgram Program, int Count, const char *const *Options) {
  if (nvrtcResult Error = checkArguments(Program, areTexts(Options, Count)))
    return Error;
  Program->Request.Options.assign(Options, Options + Count);
  Program->Result = runtime::compile(Program->Request);
  return Program->Result->Status;
}

nvrtcResult nvrtcGetLoweredName(nvrtcProgram Program, const char *Expression, const char **Symbol) {
  if (nvrtcResult Error = checkArguments(Program, Expression && Symbol))
    return Error;
  if (!Program->Result)
    return NVRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION;
  const abi::Texts &Asked = Program->Request.NameExpressions,
                   &Symbols = Program->Result->Answer.Symbols;
  size_t Index = std::find(Asked.begin(), Asked.end(), Expression) - Asked.begin();
  if (Index >= Symbols.size())
    return NVRTC_ERROR_NAME_EXPRESSION_NOT_VALID;
  *Symbol = Symbols[Index].c_str();
  return NVRTC_SUCCESS;
}

nvrtcResult nvrtcGetProgramLogSize(nvrtcProgram Program, size_t *Size) {
  return getSize(Program, Output::Log, Size);
}

nvrtcResult nvrtcGetProgramLog(nvrtcProgram Program, char *Log) {
  return getText(Program, Output::Log, Log);
}

nvrtcResult nvrtcGetPTXSize(nvrtcProgram Program, size_t *Size) {
  return getSize(Program, Output::Module, Size);
}

nvrtcResult nvrtcGetPTX(nvrtcProgram Program, char *Module) {
  return getText(Program, Output::Module, Module);
}

nvrtcResult nvrtcGetCUBINSize(nvrtcProgram Program, size_t *Size) {
  return getSize(Program, Output::Module, Size);
}

nvrtcResult nvrtcGetCUBIN(nvrtcProgram Program, char *Module) {
  return getText(Program, Output::Module, Module);
}
