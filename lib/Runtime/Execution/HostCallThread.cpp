#include "HostCallThread.h"

#include <thread>

namespace cu2cl::runtime {

void HostCallThread::add(Call Next) {
  std::lock_guard<std::mutex> Guard(Lock);
  if (!Running)
    std::thread([Self = shared_from_this()] { Self->run(); }).detach();
  Running = true;
  Pending.push_back(std::move(Next));
}

void HostCallThread::run() {
  std::unique_lock<std::mutex> Guard(Lock);
  while (!Pending.empty()) {
    Call Next = std::move(Pending.front());
    Pending.pop_front();
    Guard.unlock();
    cl_event Ready = Next.Ready.get();
    Next.Function(clWaitForEvents(1, &Ready) == CL_SUCCESS);
    clSetUserEventStatus(Next.Done.get(), CL_COMPLETE);
    Guard.lock();
  }
  Running = false;
}

} // namespace cu2cl::runtime
