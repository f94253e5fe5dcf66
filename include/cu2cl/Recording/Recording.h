// The launches that one process made. docs/verify.md describes the format.

#ifndef CU2CL_RECORDING_RECORDING_H
#define CU2CL_RECORDING_RECORDING_H

#include "cu2cl/Recording/Pack.h"

#include <array>

namespace cu2cl::recording {

/// A recording is a folder with one such file for each process.
constexpr std::string_view FileExtension = ".launches";

/// The variables of the environment that steer the recorder.
constexpr const char *FolderVariable = "CU2CL_RECORD", *LaunchesVariable = "CU2CL_RECORD_LAUNCHES",
                     *SizeVariable = "CU2CL_RECORD_MAX_SIZE";
/// A number above 0 that may end in K, M or G, or `all`. Gives 0 for other text.
uint64_t parseLimit(std::string_view Text);

/// A pointer this far before an allocation may be meant for it.
constexpr uint64_t PointerSlack = 4096;

/// An allocation, a variable or a CUDA array.
struct Region {
  /// For an array, its handle.
  uint64_t Address = 0;
  /// The symbol, if it is a variable of the kernel's module.
  std::string Variable;
  Data Before, After;

  /// For an array, whose rows are stored without gaps: its cudaChannelFormatDesc and cudaExtent.
  std::array<int32_t, 5> Format = {};
  std::array<uint64_t, 3> Extent = {};
  uint32_t Flags = 0;

  uint64_t size() const { return Before.Size; }
  bool isArray() const { return Extent[0] != 0; }
};

/// A texture or surface object.
struct Texture {
  uint64_t Handle = 0;
  bool IsSurface = false;
  /// The first bytes of its cudaResourceDesc and cudaTextureDesc, which every CUDA lays out alike.
  std::array<uint64_t, 8> Resource = {};
  std::array<uint32_t, 11> Sampling = {};

  /// Of the array or of the linear memory.
  uint64_t address() const { return Resource[1]; }
};

struct Launch {
  std::string Symbol, Device;
  /// An index in `Process::Modules`.
  uint64_t Module = 0;
  /// How many launches of any kernel the process had made, with this one.
  uint64_t Number = 0;
  std::array<uint32_t, 3> Grid = {}, Block = {};
  uint64_t SharedBytes = 0, HeapBytes = 0;
  double Seconds = 0;
  std::vector<std::vector<uint8_t>> Arguments;
  std::vector<Region> Regions;
  std::vector<Texture> Textures;
  Data Printed;
  /// The module's manifest and OpenCL C. Empty under CUDA itself.
  Data Manifest, Source;

  bool ranOnCuda() const { return Source.Size == 0; }
};

/// The kernels of one CUDA file, or of all that were linked together.
struct Module {
  /// Empty under CUDA itself.
  std::string Source;
  std::vector<std::string> Kernels;
};

struct Process {
  std::string Program;
  std::vector<Module> Modules;
  /// What was left out, and why.
  std::vector<std::string> Notes;
};

struct RecordedProcess : Process {
  /// In the result, every index, place and size is in range.
  explicit RecordedProcess(const std::string &Path);

  /// Reads every block, to find damage before any launch is judged.
  void checkBlocks() const;

  Pack File;
  std::vector<Launch> Launches;
};

/// CBOR, for the structs here and in Job.h.
template <class T> std::string encode(const T &Value);
template <class T> T decode(std::string_view Bytes);

/// The C++ name, which unlike the symbol is the same from nvcc and from Clang.
std::string sourceName(const std::string &Symbol);

} // namespace cu2cl::recording

#endif
