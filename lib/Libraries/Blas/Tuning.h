// CLBlast's parameters for devices that are newer than its own table.

#ifndef CU2CL_LIBRARIES_BLAS_TUNING_H
#define CU2CL_LIBRARIES_BLAS_TUNING_H

#include <clblast.h>
#include <cstring>

namespace cu2cl::libraries::blas {

inline void tuneClBlast(cl_device_id Device) {
  struct Tuning {
    clblast::Precision Precision;
    size_t KWG, KWI, MDIMA, MDIMC, MWG, NDIMB, NDIMC, NWG, STRM, STRN, VWM, VWN;
  };
  constexpr Tuning Tunings[] = {
      {clblast::Precision::kSingle, 16, 8, 16, 16, 128, 32, 8, 128, 1, 1, 4, 4},
      {clblast::Precision::kDouble, 16, 8, 16, 32, 128, 16, 8, 64, 1, 1, 2, 2}};
  char Name[256] = {};
  clGetDeviceInfo(Device, CL_DEVICE_NAME, sizeof Name - 1, Name, nullptr);
  if (!std::strstr(Name, " H100") && !std::strstr(Name, " H200"))
    return;
  for (const Tuning &Row : Tunings) {
    clblast::OverrideParameters(Device, "GemmRoutine", Row.Precision,
                                {{"XGEMM_MIN_INDIRECT_SIZE", 0}});
    clblast::OverrideParameters(Device, "Xgemm", Row.Precision,
                                {{"GEMMK", 0},
                                 {"KREG", 1},
                                 {"KWG", Row.KWG},
                                 {"KWI", Row.KWI},
                                 {"MDIMA", Row.MDIMA},
                                 {"MDIMC", Row.MDIMC},
                                 {"MWG", Row.MWG},
                                 {"NDIMB", Row.NDIMB},
                                 {"NDIMC", Row.NDIMC},
                                 {"NWG", Row.NWG},
                                 {"SA", 1},
                                 {"SB", 1},
                                 {"STRM", Row.STRM},
                                 {"STRN", Row.STRN},
                                 {"VWM", Row.VWM},
                                 {"VWN", Row.VWN}});
  }
}

} // namespace cu2cl::libraries::blas

#endif
