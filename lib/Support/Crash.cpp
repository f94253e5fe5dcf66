#include "cu2cl/Support/Crash.h"

#include "llvm/Support/PrettyStackTrace.h"
#include "llvm/Support/thread.h"

#include <csignal>

#if LLVM_ADDRESS_SANITIZER_BUILD
/// LLVM's inline allocators poison memory that its uninstrumented library then hands out again,
/// and it leaves its tables for the exit to free. On some CPUs it also replaces the sanitizer's
/// signal stack with one from malloc, which the sanitizer then fails to unmap.
extern "C" const char *__asan_default_options() {
  return "allow_user_poisoning=0:detect_leaks=0:use_sigaltstack=0";
}
#endif

namespace cu2cl {

int runGuarded(int Argc, const char *const *Argv, llvm::function_ref<int()> Main) {
  // Pages that are never touched cost nothing.
  constexpr unsigned StackBytes = 1U << 30;
  sigset_t All, Original;
  sigfillset(&All);
  pthread_sigmask(SIG_BLOCK, &All, &Original);
  int Status = 0;
  llvm::thread Worker(std::optional<unsigned>(StackBytes), [&] {
    pthread_sigmask(SIG_SETMASK, &Original, nullptr);
    llvm::setBugReportMsg(
        "cu2cl: internal error: this is a fault in cu2cl, not in your code.\n"
        "Please report it to cu2cl's issue tracker, with the output of `cu2cl --version`, the\n"
        "lines below and the CUDA code that they point at.\n");
    // This installs the handler, whose spare stack belongs to the installing thread.
    llvm::PrettyStackTraceProgram CommandLine(Argc, Argv);
    Status = Main();
  });
  Worker.join();
  pthread_sigmask(SIG_SETMASK, &Original, nullptr);
  return Status;
}

} // namespace cu2cl
