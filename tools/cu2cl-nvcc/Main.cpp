#include "cu2cl/Nvcc/Driver.h"
#include "cu2cl/Support/Crash.h"

int main(int Argc, char **Argv) {
  return cu2cl::runGuarded(Argc, Argv,
                           [&] { return cu2cl::runNvcc(llvm::ArrayRef(Argv + 1, Argv + Argc)); });
}
