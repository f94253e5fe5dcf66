// Large products. CLBlast takes dense operands of one type and scalars on the host, so all else
// passes through scratch memory, which costs little beside such a product.

#include "Call.h"
#include "Common/Interop.h"

#include <algorithm>
#include <clblast.h>
#include <complex>
#include <cstring>
#include <set>

namespace cu2cl::libraries::blas {
namespace {

struct Tuning {
  const char *Device;
  clblast::Precision Precision;
  size_t KWG, MDIMA, MDIMC, MWG, NDIMB, NDIMC, NWG, Width;
};

/// For devices that are newer than CLBlast's own table, by a part of their name.
constexpr Tuning Tunings[] = {
    {" H100", clblast::Precision::kSingle, 16, 16, 16, 128, 32, 8, 128, 4},
    {" H200", clblast::Precision::kSingle, 16, 16, 16, 128, 32, 8, 128, 4},
    {" H100", clblast::Precision::kDouble, 16, 16, 32, 128, 16, 8, 64, 2},
    {" H200", clblast::Precision::kDouble, 16, 16, 32, 128, 16, 8, 64, 2}};

/// Runs under the runtime's lock.
void tuneOnce(cl_command_queue Queue) {
  static auto *Tuned = new std::set<cl_device_id>;
  cl_device_id Device = nullptr;
  char Name[256] = {};
  clGetCommandQueueInfo(Queue, CL_QUEUE_DEVICE, sizeof Device, static_cast<void *>(&Device),
                        nullptr);
  if (!Tuned->insert(Device).second)
    return;
  clGetDeviceInfo(Device, CL_DEVICE_NAME, sizeof Name - 1, Name, nullptr);
  for (const Tuning &Row : Tunings)
    if (std::strstr(Name, Row.Device))
      clblast::OverrideParameters(Device, "Xgemm", Row.Precision,
                                  {{"GEMMK", 0},
                                   {"KREG", 1},
                                   {"KWG", Row.KWG},
                                   {"KWI", 8},
                                   {"MDIMA", Row.MDIMA},
                                   {"MDIMC", Row.MDIMC},
                                   {"MWG", Row.MWG},
                                   {"NDIMB", Row.NDIMB},
                                   {"NDIMC", Row.NDIMC},
                                   {"NWG", Row.NWG},
                                   {"SA", 1},
                                   {"SB", 1},
                                   {"STRM", 1},
                                   {"STRN", 1},
                                   {"VWM", Row.Width},
                                   {"VWN", Row.Width}});
}

/// CLBlast counts elements in an `int`.
bool isInReach(const Layout &Shape, Index Batches) {
  return Shape.BatchStep >= 0 && (Batches - 1) * Shape.BatchStep + Shape.Rows * Shape.RowStep +
                                         Shape.Columns * Shape.ColumnStep <=
                                     INT_MAX;
}

bool isByColumns(const Layout &Shape) {
  return Shape.RowStep == 1 && Shape.ColumnStep >= Shape.Rows && Shape.Flags == 0;
}

bool isUsable(const Call &Work, const Layout &Shape) {
  return Shape.isDense() && Shape.Type == typeOf(Work.Kind) && isInReach(Shape, Work.Batches) &&
         (isByColumns(Shape) || (Shape.ColumnStep == 1 && Shape.RowStep >= Shape.Columns));
}

struct Operand {
  Operand(const Layout &Shape, const cu2clPlace &Place)
      : Form(isByColumns(Shape) ? clblast::Transpose::kNo
             : Shape.Flags      ? clblast::Transpose::kConjugate
                                : clblast::Transpose::kYes),
        Ld(isByColumns(Shape) ? Shape.ColumnStep : Shape.RowStep), Buffer(Place.buffer),
        Offset(Place.offset / sizeOf(Shape.Type)) {}

  clblast::Transpose Form;
  size_t Ld;
  cl_mem Buffer;
  size_t Offset;
};

template <class T>
void enqueueProduct(const Call &Work, T Alpha, const Matrix &A, const Matrix &B, T Beta,
                    const Matrix &C) {
  enqueue(Work.Stream, {A.address(), B.address(), C.address()},
          [=, Batches = Work.Batches](cl_command_queue Queue, const cu2clPlace *Places) {
            tuneOnce(Queue);
            Operand Left(A, Places[0]), Right(B, Places[1]), Out(C, Places[2]);
            // A place far into a large allocation is out of reach too.
            for (int At = 0; At < 3; ++At)
              if (Places[At].offset / sizeof(T) > INT_MAX)
                return CL_INVALID_BUFFER_SIZE;
            constexpr auto Order = clblast::Layout::kColMajor;
            return static_cast<cl_int>(
                Batches == 1 ? clblast::Gemm(Order, Left.Form, Right.Form, C.Rows, C.Columns,
                                             A.Columns, Alpha, Left.Buffer, Left.Offset, Left.Ld,
                                             Right.Buffer, Right.Offset, Right.Ld, Beta, Out.Buffer,
                                             Out.Offset, Out.Ld, &Queue)
                             : clblast::GemmStridedBatched(
                                   Order, Left.Form, Right.Form, C.Rows, C.Columns, A.Columns,
                                   Alpha, Left.Buffer, Left.Offset, Left.Ld, A.BatchStep,
                                   Right.Buffer, Right.Offset, Right.Ld, B.BatchStep, Beta,
                                   Out.Buffer, Out.Offset, Out.Ld, C.BatchStep, Batches, &Queue));
          });
}

void multiplyUsable(const Call &Work, const Factor &Alpha, const Matrix &A, const Matrix &B,
                    const Factor &Beta, const Matrix &C) {
  std::complex<double> First(Alpha.Re, Alpha.Im), Second(Beta.Re, Beta.Im);
  if (Work.Kind == Float)
    enqueueProduct<float>(Work, Alpha.Re, A, B, Beta.Re, C);
  else if (Work.Kind == Double)
    enqueueProduct<double>(Work, Alpha.Re, A, B, Beta.Re, C);
  else if (Work.Kind == ComplexFloat)
    enqueueProduct(Work, std::complex<float>(First), A, B, std::complex<float>(Second), C);
  else
    enqueueProduct(Work, First, A, B, Second, C);
}

} // namespace

bool multiplyWithClBlast(const Call &Work, const Factor &Alpha, const Matrix &A, const Matrix &B,
                         const Factor &Beta, const Matrix &C) {
  // Below this, building CLBlast's kernels would take longer than many products.
  constexpr double LeastWork = 1 << 26;
  constexpr Index LeastSide = 128, LeastDepth = 32;
  Index Depth = A.Columns;
  double Largest = std::max({C.Rows * C.Columns, C.Rows * Depth, Depth * C.Columns});
  if (Work.IsListed || Work.Kind == Integer || std::min(C.Rows, C.Columns) < LeastSide ||
      Depth < LeastDepth || double(C.Rows * C.Columns) * Depth * Work.Batches < LeastWork ||
      Largest * Work.Batches > INT_MAX)
    return false;
  Scratch RoomA(Work.Stream), RoomB(Work.Stream), RoomC(Work.Stream);
  Matrix Left = isUsable(Work, A) ? A : Work.copyOf(A, RoomA);
  Matrix Right = isUsable(Work, B) ? B : Work.copyOf(B, RoomB);
  if (isUsable(Work, C) && isByColumns(C) && !Alpha.OnDevice && !Beta.OnDevice) {
    multiplyUsable(Work, Alpha, Left, Right, Beta, C);
    return true;
  }
  Matrix Sums = Work.allocateLike(C, RoomC);
  multiplyUsable(Work, Work.constant(1), Left, Right, Work.constant(0), Sums);
  Work.add(Alpha, Sums, Beta, C, C);
  return true;
}

} // namespace cu2cl::libraries::blas
