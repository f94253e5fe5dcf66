// Works out how a source file is encoded.

#ifndef CU2CL_LIB_SUPPORT_ENCODING_H
#define CU2CL_LIB_SUPPORT_ENCODING_H

#include "llvm/ADT/StringRef.h"

#include <memory>
#include <optional>
#include <string>

struct UConverter;

namespace cu2cl {

/// Converts UTF-16 and UTF-32 to UTF-8, drops a byte order mark and a trailing Ctrl-Z, and ends
/// lines with `\n`. Bytes of a legacy encoding are kept. Gives nothing for a binary file.
std::optional<std::string> decodeText(llvm::StringRef Bytes);

bool isUtf8(llvm::StringRef Text);

/// The encoding of the lines of a file that are not UTF-8.
class LegacyEncoding {
public:
  explicit LegacyEncoding(llvm::StringRef Text);

  /// The first character of `Text`, which starts with a byte that is not ASCII: its bytes, and the
  /// same in UTF-8.
  std::pair<llvm::StringRef, std::string> firstCharacter(llvm::StringRef Text) const;

private:
  /// Null if all lines are UTF-8.
  std::unique_ptr<UConverter, void (*)(UConverter *)> Converter;
};

} // namespace cu2cl

#endif
