// Large products. CLBlast takes dense operands of one type and scalars on the host, so all else
// passes through scratch memory, which costs little beside such a product.

#include "Call.h"
#include "Common/Interop.h"
#include "Tuning.h"

#include <algorithm>
#include <complex>
#include <set>

namespace cu2cl::libraries::blas {

/// Where CLBlast pads and transposes operands. Without it, each product allocates and frees.
class Workspace {
public:
  Workspace() = default;
  Workspace(const Workspace &) = delete;
  Workspace &operator=(const Workspace &) = delete;
  ~Workspace() { release(); }

  /// Only the order of one queue keeps two products apart. Null leaves allocating to CLBlast.
  cl_mem bufferFor(cl_command_queue User, size_t Bytes) {
    if (Bytes == 0 || (User == Queue && Bytes <= Size))
      return Bytes == 0 ? nullptr : Buffer;
    release();
    cl_context Context = nullptr;
    clGetCommandQueueInfo(User, CL_QUEUE_CONTEXT, sizeof Context, static_cast<void *>(&Context),
                          nullptr);
    clRetainCommandQueue(Queue = User);
    Size = Bytes;
    return Buffer = clCreateBuffer(Context, CL_MEM_READ_WRITE, Bytes, nullptr, nullptr);
  }

private:
  void release() {
    if (Buffer)
      clReleaseMemObject(Buffer);
    if (Queue)
      clReleaseCommandQueue(Queue);
  }

  cl_command_queue Queue = nullptr;
  cl_mem Buffer = nullptr;
  size_t Size = 0;
};

std::shared_ptr<Workspace> makeWorkspace() { return std::make_shared<Workspace>(); }

namespace {

/// Like all that `enqueue` calls, this runs under the runtime's lock.
void tuneOnce(cl_command_queue Queue) {
  static auto *Tuned = new std::set<cl_device_id>;
  cl_device_id Device = nullptr;
  clGetCommandQueueInfo(Queue, CL_QUEUE_DEVICE, sizeof Device, static_cast<void *>(&Device),
                        nullptr);
  if (Tuned->insert(Device).second)
    tuneClBlast(Device);
}

bool isByColumns(const Layout &Shape) {
  return Shape.RowStep == 1 && Shape.ColumnStep >= Shape.Rows && Shape.Flags == 0;
}

/// CLBlast counts elements from the start of the allocation, in an `int`.
bool isInReach(const Matrix &Shape) {
  return Index(offsetInBuffer(Shape.address()) / sizeOf(Shape.Type)) + Shape.Rows * Shape.RowStep +
             Shape.Columns * Shape.ColumnStep <=
         INT_MAX;
}

bool isUsable(const Call &Work, const Matrix &Shape) {
  return Shape.isDense() && Shape.Type == typeOf(Work.Kind) && isInReach(Shape) &&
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
  auto Commands = [=, Room = Work.Room](cl_command_queue Queue, const cu2clPlace *Places) {
    constexpr auto Order = clblast::Layout::kColMajor;
    tuneOnce(Queue);
    Operand Left(A, Places[0]), Right(B, Places[1]), Out(C, Places[2]);
    size_t Bytes = 0;
    clblast::GemmTempBufferSize<T>(Order, Left.Form, Right.Form, C.Rows, C.Columns, A.Columns,
                                   Left.Offset, Left.Ld, Right.Offset, Right.Ld, Out.Offset, Out.Ld,
                                   &Queue, Bytes);
    return static_cast<cl_int>(clblast::Gemm(
        Order, Left.Form, Right.Form, C.Rows, C.Columns, A.Columns, Alpha, Left.Buffer, Left.Offset,
        Left.Ld, Right.Buffer, Right.Offset, Right.Ld, Beta, Out.Buffer, Out.Offset, Out.Ld, &Queue,
        nullptr, Room->bufferFor(Queue, Bytes)));
  };
  enqueue(Work.Stream, {A.address(), B.address(), C.address()}, Commands);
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

void multiplyOne(const Call &Work, const Factor &Alpha, const Matrix &A, const Matrix &B,
                 const Factor &Beta, const Matrix &C) {
  Scratch RoomA(Work.Stream), RoomB(Work.Stream), RoomC(Work.Stream);
  Matrix Left = isUsable(Work, A) ? A : Work.copyOf(A, RoomA);
  Matrix Right = isUsable(Work, B) ? B : Work.copyOf(B, RoomB);
  if (isUsable(Work, C) && isByColumns(C) && !Alpha.OnDevice && !Beta.OnDevice)
    return multiplyUsable(Work, Alpha, Left, Right, Beta, C);
  Matrix Sums = Work.allocateLike(C, RoomC);
  multiplyUsable(Work, Work.constant(1), Left, Right, Work.constant(0), Sums);
  Work.add(Alpha, Sums, Beta, C, C);
}

} // namespace

bool multiplyWithClBlast(const Call &Work, const Factor &Alpha, const Matrix &A, const Matrix &B,
                         const Factor &Beta, const Matrix &C) {
  // Below these, CLBlast's tiles do not fill a GPU or its copies do not pay, and building its
  // kernels would take longer than many products.
  constexpr Index LeastArea = 1 << 20, LeastSide = 128, LeastDepth = 128;
  // CLBlast's padded copies of all three share one buffer.
  constexpr Index MostElements = INT_MAX / 4 * 3;
  Index Depth = A.Columns, Area = C.Rows * C.Columns;
  if (Work.IsListed || Work.Kind == Integer || std::min(C.Rows, C.Columns) < LeastSide ||
      Depth < LeastDepth || Area < LeastArea || Area + (C.Rows + C.Columns) * Depth > MostElements)
    return false;
  Call Single = Work;
  Single.Batches = 1;
  for (Index Batch = 0; Batch < Work.Batches; ++Batch)
    multiplyOne(Single, Alpha, A.inBatch(Batch), B.inBatch(Batch), Beta, C.inBatch(Batch));
  return true;
}

} // namespace cu2cl::libraries::blas
