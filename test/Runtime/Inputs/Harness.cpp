#include "Harness.h"

#include <cu2cl/interop.h>

#include <cstdio>
#include <cstdlib>
#include <map>
#include <numeric>

static std::map<std::string, void (*)()> &allCases() {
  static std::map<std::string, void (*)()> Cases;
  return Cases;
}

bool addCase(const char *Name, void (*Run)()) { return allCases().emplace(Name, Run).second; }

void expectTrue(bool Condition, const char *Text, const char *File, int Line) {
  if (Condition)
    return;
  std::fprintf(stderr, "%s:%d: failed: %s\n", File, Line, Text);
  std::fflush(nullptr);
  std::_Exit(1);
}

void expectCode(cudaError_t Got, cudaError_t Wanted, const char *Text, const char *File, int Line) {
  if (Got != Wanted)
    std::fprintf(stderr, "got %s, not %s\n", cudaGetErrorName(Got), cudaGetErrorName(Wanted));
  expectTrue(Got == Wanted, Text, File, Line);
}

int *toDevice(const Ints &Values) {
  int *Device = nullptr;
  OK(cudaMalloc(&Device, Values.size() * sizeof(int)));
  OK(cudaMemcpy(Device, Values.data(), Values.size() * sizeof(int), cudaMemcpyHostToDevice));
  return Device;
}

Ints toHost(const int *Device, size_t Size) {
  Ints Values(Size);
  OK(cudaMemcpy(Values.data(), Device, Size * sizeof(int), cudaMemcpyDeviceToHost));
  return Values;
}

Ints sequence(size_t Size) {
  Ints Values(Size);
  std::iota(Values.begin(), Values.end(), 0);
  return Values;
}

bool hasSvm() {
  cl_device_id Device = nullptr;
  OK(cu2clGetContext(nullptr, &Device));
  cl_device_svm_capabilities Svm = 0;
  clGetDeviceInfo(Device, CL_DEVICE_SVM_CAPABILITIES, sizeof Svm, &Svm, nullptr);
  const char *Limit = std::getenv("CU2CL_MEMORY");
  return Svm && !(Limit && Limit == std::string("buffers"));
}

std::string manifestWith(const std::string &Members) {
  return R"({"format": "cu2cl-manifest", "version": 1, "source": "test.cu", )" + Members + "}";
}

int main(int Count, char **Names) {
  for (int I = 1; I < Count; ++I) {
    bool Found = false;
    for (const auto &[Name, Run] : allCases()) {
      if (Name.rfind(Names[I], 0) != 0)
        continue;
      std::fprintf(stderr, "case %s\n", Name.c_str());
      cudaGetLastError();
      Run();
      Found = true;
    }
    EXPECT(Found);
  }
}
