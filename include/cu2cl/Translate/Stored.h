// How a translation and its options are stored as bytes.

#ifndef CU2CL_TRANSLATE_STORED_H
#define CU2CL_TRANSLATE_STORED_H

#include "cu2cl/Support/Archive.h"
#include "cu2cl/Translate/Translate.h"

namespace cu2cl {

inline CodeOptions &codeOptionsOf(TranslationOptions &Options) { return Options; }
inline const CodeOptions &codeOptionsOf(const TranslationOptions &Options) { return Options; }

CU2CL_MEMBERS(Specialization, V.Kernel, V.Argument, V.Macro);
CU2CL_MEMBERS(TranslationOptions, codeOptionsOf(V), V.Input, V.Libraries, V.Relocatable, V.Kernels,
              V.Instantiations, V.Specializations, V.SkipHostErrors, V.DumpAfter);
CU2CL_MEMBERS(KernelSummary, V.Name, V.CudaName, V.Symbol, V.Where);
CU2CL_MEMBERS(CodeLine, V.Kind, V.Text, V.Targets, V.Depth, V.AfterBlank, V.Origin, V.Trailing);
CU2CL_MEMBERS(ir::Term, V.Name, V.Number, V.Word);
CU2CL_MEMBERS(ir::Decision, V.At, V.Condition, V.Terms, V.Holds, V.Then, V.Else);
CU2CL_MEMBERS(ir::Instantiation, V.Arguments, V.Decisions);
CU2CL_MEMBERS(Part, V.From, V.Is, V.Name, V.Stem, V.Where, V.Lines, V.Needs, V.Template);
CU2CL_MEMBERS(PartedProgram, V.Targets, V.Opening, V.Parts);
CU2CL_MEMBERS(Translation, V.Succeeded, V.OpenCL, V.Manifest, V.LineOrigins, V.Kernels,
              V.Dependencies, V.CallsIndirectly, V.FirstDoubleUse, V.FirstWideAtomic, V.Parted);

} // namespace cu2cl

#endif
