// Runs the host functions of one stream in order, on a thread that lives while there are any.

#ifndef CU2CL_RUNTIME_EXECUTION_HOSTCALLTHREAD_H
#define CU2CL_RUNTIME_EXECUTION_HOSTCALLTHREAD_H

#include "Device/OpenCL.h"

#include <deque>
#include <functional>
#include <mutex>

namespace cu2cl::runtime {

class HostCallThread : public std::enable_shared_from_this<HostCallThread> {
public:
  struct Call {
    Owned<cl_event> Ready;
    /// Is told whether the commands before it ran.
    std::function<void(bool Ran)> Function;
    /// A user event, which is completed after the function.
    Owned<cl_event> Done;
  };

  void add(Call Next);

private:
  void run();

  std::mutex Lock;
  std::deque<Call> Pending;
  bool Running = false;
};

} // namespace cu2cl::runtime

#endif
