// A class that shows each step of its life.

#include "compare.h"

struct Noisy {
  int id;
  BOTH Noisy(int id = 0) : id(id) { see(100 + id); }
  BOTH Noisy(const Noisy &other) : id(other.id + 10) { see(200 + id); }
  BOTH Noisy(Noisy &&other) : id(other.id + 20) { see(300 + id); }
  BOTH Noisy &operator=(const Noisy &other) { return see(400 + id * 1000 + other.id), *this; }
  BOTH ~Noisy() { see(500 + id), id = -1; }
  BOTH explicit operator bool() const { return id != 0; }
  BOTH const Noisy &self() const { return *this; }
};
