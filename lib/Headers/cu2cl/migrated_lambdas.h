// What stands for a lambda that migrated host code passes to a kernel. A part of migrated.h.

#ifndef CU2CL_MIGRATED_LAMBDAS_H
#define CU2CL_MIGRATED_LAMBDAS_H

namespace cu2cl {

/// Lays values out as the members of a struct, starting at `Offset`.
template <size_t Offset, class... Values> struct CaptureLayout {
  static constexpr size_t end = Offset, alignment = 1;
  static void store(unsigned char *) {}
  template <class Function, class... Earlier>
  static auto apply(unsigned char *, Function function, Earlier &...earlier) {
    return function(earlier...);
  }
};

template <size_t Offset, class First, class... Rest> struct CaptureLayout<Offset, First, Rest...> {
  static constexpr size_t start = (Offset + alignof(First) - 1) / alignof(First) * alignof(First);
  typedef CaptureLayout<start + sizeof(First), Rest...> Next;
  static constexpr size_t end = Next::end;
  static constexpr size_t alignment = alignof(First) > Next::alignment ? alignof(First)
                                                                       : Next::alignment;

  static void store(unsigned char *bytes, const First &first, const Rest &...rest) {
    std::memcpy(bytes + start, cu2cl::addressOfBytes(first), sizeof(First));
    Next::store(bytes, rest...);
  }
  template <class Function, class... Earlier>
  static auto apply(unsigned char *bytes, Function function, Earlier &...earlier) {
    return Next::apply(bytes, function, earlier..., *reinterpret_cast<First *>(bytes + start));
  }
};

/// The captures of a __device__ lambda, where its OpenCL C expects them. Each compiler orders the
/// captures of a real lambda in its own way. `Id` tells one lambda from another.
template <unsigned long long Id, class... Captures> struct DeviceLambda {
  typedef CaptureLayout<0, Captures...> Layout;
  alignas(Layout::alignment) unsigned char bytes[Layout::end ? Layout::end : 1];
};

template <unsigned long long Id, class... Captures>
DeviceLambda<Id, Captures...> deviceLambda(const Captures &...captures) {
  DeviceLambda<Id, Captures...> lambda = {};
  CaptureLayout<0, Captures...>::store(lambda.bytes, captures...);
  return lambda;
}

/// A device lambda that tells a library the type of its result.
template <class Captured, class Result> struct TypedLambda : Captured {
  template <class... Arguments> Result operator()(Arguments &&...) const {
    stopProgram("a lambda", "was migrated as device code, and the host called it");
  }
};

template <class Result, class Captured>
TypedLambda<Captured, Result> withResult(const Captured &captured) {
  TypedLambda<Captured, Result> lambda;
  static_cast<Captured &>(lambda) = captured;
  return lambda;
}

/// A __host__ __device__ lambda. Its type must have a name and its bytes must be the captures
/// alone, so it finds its body in a static variable.
template <class Captured, class Result, class... Parameters> struct HostDeviceLambda : Captured {
  typedef Result (*Body)(Captured, Parameters &&...);

  Result operator()(Parameters... parameters) const {
    if (!body())
      stopProgram(
          "a lambda",
          "has several instantiations that plain C++ cannot tell apart, and the host called it");
    return body()(*this, static_cast<Parameters &&>(parameters)...);
  }

  static Body &body() {
    static Body known = nullptr;
    return known;
  }

  static bool adopt(Body own) {
    static const Body first = own;
    body() = own == first ? own : nullptr;
    return true;
  }
};

template <class Captured, class Maker, class Closure, class Result, class... Parameters>
HostDeviceLambda<Captured, Result, Parameters...>
adoptBody(const Captured &captured, Maker make, Result (Closure::*)(Parameters...) const) {
  HostDeviceLambda<Captured, Result, Parameters...> lambda;
  static const Maker kept = make;
  static const bool isAdopted =
      lambda.adopt([](Captured own, Parameters &&...parameters) -> Result {
        return Captured::Layout::apply(own.bytes, kept)(static_cast<Parameters &&>(parameters)...);
      });
  (void)isAdopted;
  static_cast<Captured &>(lambda) = captured;
  return lambda;
}

/// `make` takes the captured values, and returns the lambda as it was written.
template <class Captured, class Maker> auto withBody(Captured captured, Maker make) {
  typedef decltype(Captured::Layout::apply(captured.bytes, make)) Closure;
  return cu2cl::adoptBody(captured, make, &Closure::operator());
}

} // namespace cu2cl

#endif
