#include "Mirror.h"

#include "Commands.h"
#include "Device/Context.h"

#include <algorithm>
#include <cstring>

namespace cu2cl::runtime {

Mirror::Mirror(Context &Owner, char *Host, size_t Size)
    : Owner(Owner), Host(Host), Size(Size), Copy(Owner.Memory.allocate(Size)), After(Size) {}

void Mirror::upload() {
  if (Before.size() == Size && std::memcmp(Before.data(), Host, Size) == 0)
    return;
  Before.assign(Host, Host + Size);
  writeNow(Owner, *Copy, Before.data(), Size);
}

void Mirror::download() {
  constexpr size_t Chunk = 4096;
  readNow(Owner, After.data(), *Copy, Size);
  for (size_t Start = 0; Start < Size; Start += Chunk) {
    size_t End = std::min(Start + Chunk, Size);
    if (std::memcmp(&After[Start], &Before[Start], End - Start) == 0)
      continue;
    for (size_t I = Start; I < End; ++I)
      if (After[I] != Before[I])
        Host[I] = After[I];
  }
  Before.swap(After);
}

} // namespace cu2cl::runtime
