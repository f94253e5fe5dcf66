// The file through which this program answers. Drivers print to both standard streams.
//
// A record is `KEY LENGTH\nVALUE\n`. Each is flushed at once, so a crash leaves all that came
// before it. lib/Validate/DeviceProcess.cpp reads them.

#ifndef CU2CL_TOOLS_DEVICE_REPORT_H
#define CU2CL_TOOLS_DEVICE_REPORT_H

#include <cstdint>
#include <fstream>
#include <string>

namespace cu2cl {

class Report {
public:
  explicit Report(const char *Path) : File(Path, std::ios::binary) { add("version", 1); }

  void add(const char *Key, const std::string &Value) {
    File << Key << ' ' << Value.size() << '\n' << Value << '\n' << std::flush;
  }
  void add(const char *Key, uint64_t Value) { add(Key, std::to_string(Value)); }

private:
  std::ofstream File;
};

} // namespace cu2cl

#endif
