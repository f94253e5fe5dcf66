#include "cu2cl/Support/Resources.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace cu2cl {

std::string installPrefix() {
  static char Anchor;
  static const std::string Program = llvm::sys::fs::getMainExecutable("cu2cl", &Anchor);
  return llvm::sys::path::parent_path(llvm::sys::path::parent_path(Program)).str();
}

} // namespace cu2cl
