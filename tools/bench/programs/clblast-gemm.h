// The product of gemm.h by CLBlast itself, with cu2cl's tuning and a buffer for its copies.
#pragma once

#include "opencl.h"

#include "../../../lib/Libraries/Blas/Tuning.h"

template <class Real> void benchmarkProduct() {
  constexpr auto Order = clblast::Layout::kColMajor;
  constexpr auto Plain = clblast::Transpose::kNo;
  cl_device_id Device = chooseDevice();
  cu2cl::libraries::blas::tuneClBlast(Device);
  cl_context Context = clCreateContext(nullptr, 1, &Device, nullptr, nullptr, nullptr);
  cl_command_queue Queue = clCreateCommandQueue(Context, Device, 0, nullptr);
  size_t Side = scaled(4096, 1024), SpareBytes = 0;
  std::vector<Real> Host(Side * Side);
  for (size_t Index = 0; Index < Host.size(); ++Index)
    Host[Index] = Real(scramble(Index + 1) >> 8) / (1 << 24);
  auto Upload = [&] {
    return clCreateBuffer(Context, CL_MEM_COPY_HOST_PTR, Host.size() * sizeof(Real), Host.data(),
                          nullptr);
  };
  cl_mem A = Upload(), B = Upload(), C = Upload();
  check(cl_int(clblast::GemmTempBufferSize<Real>(Order, Plain, Plain, Side, Side, Side, 0, Side, 0,
                                                 Side, 0, Side, &Queue, SpareBytes)));
  cl_mem Spare = clCreateBuffer(Context, CL_MEM_READ_WRITE, SpareBytes, nullptr, nullptr);
  auto Multiply = [&] {
    check(cl_int(clblast::Gemm<Real>(Order, Plain, Plain, Side, Side, Side, 1, A, 0, Side, B, 0,
                                     Side, 0, C, 0, Side, &Queue, nullptr, Spare)));
  };
  auto Finish = [&] { check(clFinish(Queue)); };
  Multiply();
  Finish();
  reportWallMedian(Multiply, Finish);
}
