#include "Failure.h"

#include <cstdio>
#include <cstdlib>
#include <set>

namespace cu2cl::runtime {

static void printLine(std::string_view Line) {
  std::fprintf(stderr, "cu2cl: %.*s\n", static_cast<int>(Line.size()), Line.data());
}

void fail(cudaError_t Code, std::string Reason) { throw Failure{Code, std::move(Reason)}; }

static void printOnce(const std::string &Message) {
  constexpr size_t MaxRemembered = 1000;
  static auto *Printed = new std::set<std::string>;
  if (Printed->size() == MaxRemembered)
    Printed->clear();
  if (Printed->insert(Message).second)
    printLine(Message);
}

void report(const std::string &Message) { printOnce("error: " + Message); }

void warn(const std::string &Message) { printOnce("warning: " + Message); }

bool isLogging() {
  static const bool Logging = !environment("CU2CL_LOG").empty() && environment("CU2CL_LOG") != "0";
  return Logging;
}

void log(std::string_view Message) {
  if (isLogging())
    printLine(Message);
}

std::string environment(const char *Name) {
  const char *Value = std::getenv(Name);
  return Value ? Value : "";
}

} // namespace cu2cl::runtime
