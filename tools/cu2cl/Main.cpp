#include "cu2cl/Commands/Commands.h"
#include "cu2cl/Support/Crash.h"

int main(int Argc, const char **Argv) {
  return cu2cl::runGuarded(Argc, Argv, [&] { return cu2cl::runCommand({Argv + 1, Argv + Argc}); });
}
