// The objects behind one kind of handle, so that a stale or wrong handle is an error.

#ifndef CU2CL_RUNTIME_API_HANDLETABLE_H
#define CU2CL_RUNTIME_API_HANDLETABLE_H

#include "Failure.h"

#include <memory>
#include <unordered_map>

namespace cu2cl::runtime {

class Context;

template <class T> class HandleTable {
public:
  /// Never destroyed, since programs call the API from their own static destructors.
  static HandleTable &get() {
    static auto *Table = new HandleTable;
    return *Table;
  }

  /// The object goes when `Owner` is reset, unless that is null.
  void add(const void *Handle, std::shared_ptr<T> Object, const Context *Owner) {
    Entries[Handle] = {std::move(Object), Owner};
  }

  /// The handle is the object's address.
  template <class Handle> Handle add(std::shared_ptr<T> Object, const Context *Owner) {
    void *Address = Object.get();
    add(Address, std::move(Object), Owner);
    return static_cast<Handle>(Address);
  }

  std::shared_ptr<T> find(const void *Handle) const {
    auto Found = Entries.find(Handle);
    return Found == Entries.end() ? nullptr : Found->second.Object;
  }

  std::shared_ptr<T> at(const void *Handle,
                        cudaError_t Otherwise = cudaErrorInvalidResourceHandle) const {
    std::shared_ptr<T> Object = find(Handle);
    require(Object != nullptr, Otherwise);
    return Object;
  }

  template <class Function> void forEach(const Function &Visit) const {
    for (const auto &[Handle, Each] : Entries)
      Visit(Handle, *Each.Object);
  }

  void remove(const void *Handle, cudaError_t Otherwise = cudaErrorInvalidResourceHandle) {
    require(Entries.erase(Handle) != 0, Otherwise);
  }

  void removeOwnedBy(const Context &Owner) {
    for (auto Next = Entries.begin(); Next != Entries.end();)
      Next = Next->second.Owner == &Owner ? Entries.erase(Next) : std::next(Next);
  }

private:
  struct Entry {
    std::shared_ptr<T> Object;
    const Context *Owner;
  };
  std::unordered_map<const void *, Entry> Entries;
};

template <class T> HandleTable<T> &handles() { return HandleTable<T>::get(); }

} // namespace cu2cl::runtime

#endif
