// Replays recorded launches for `cu2cl verify`, which survives whatever a kernel or a driver does
// to this process. cu2cl/Recording/Job.h has what passes between the two.

#include "Replay.h"

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <sys/prctl.h>
#include <sys/resource.h>

int main(int Count, char **Words) {
  if (Count != 2) {
    std::fputs("cu2cl-replay is a part of cu2cl; run `cu2cl verify`\n", stderr);
    return 2;
  }
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  // A kernel's crash is a result, and its core would hold the whole recording.
  rlimit NoCore = {0, 0};
  setrlimit(RLIMIT_CORE, &NoCore);
  try {
    cu2cl::replay::runJob(Words[1]);
  } catch (const std::exception &Error) {
    std::fprintf(stderr, "%s\n", Error.what());
    return 1;
  }
  // A driver whose kernel has failed may never finish shutting down.
  std::_Exit(0);
}
