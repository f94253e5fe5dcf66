// Collects what the process writes to standard output, which is where drivers print for kernels.

#ifndef CU2CL_RECORDING_OUTPUTCAPTURE_H
#define CU2CL_RECORDING_OUTPUTCAPTURE_H

#include <cstdio>
#include <stdio_ext.h>
#include <string>
#include <sys/mman.h>
#include <unistd.h>

namespace cu2cl::recording {

class OutputCapture {
public:
  /// `Text` gets it when the capture ends.
  explicit OutputCapture(std::string &Text) : Text(Text) {
    // The stream's first use decides its buffering, by what it then writes to.
    if (!__fbufsize(stdout) && isatty(STDOUT_FILENO))
      setvbuf(stdout, nullptr, _IOLBF, 0);
    std::fflush(stdout);
    if (Original >= 0 && Collected >= 0)
      dup2(Collected, STDOUT_FILENO);
  }
  OutputCapture(const OutputCapture &) = delete;
  OutputCapture &operator=(const OutputCapture &) = delete;

  ~OutputCapture() {
    std::fflush(stdout);
    dup2(Original, STDOUT_FILENO);
    char Piece[4096];
    Text.clear();
    for (ssize_t Count; (Count = pread(Collected, Piece, sizeof Piece, Text.size())) > 0;)
      Text.append(Piece, Count);
    close(Original);
    close(Collected);
  }

private:
  std::string &Text;
  int Original = dup(STDOUT_FILENO), Collected = memfd_create("cu2cl", MFD_CLOEXEC);
};

} // namespace cu2cl::recording

#endif
