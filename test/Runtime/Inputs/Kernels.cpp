// The module that most cases use.

#include "Harness.h"

const char Add[] = "add", Gather[] = "gather", Reverse[] = "reverse", Follow[] = "follow",
           Count[] = "count", FailWith[] = "fail_with", HeapSize[] = "heap_size",
           Describe[] = "describe", Say[] = "say", Peek[] = "peek";
int Table[4], Counter, Managed[2], Fixed;
int *Cursor;
texture<float, 2> Picture;
surface<void, 2> Canvas;

// The signatures vary in form on purpose, as in a file that someone has edited.
static const char KernelSource[] = R"(
#define I get_global_id(0)
// Not this one: void add(int a, int b) {
__kernel void add(__global int *restrict data, int amount) { data[I] += amount; }

__kernel void gather(__global int *to, const __global int *from, int shift);
#if 0
__kernel void gather(__global int *to, const __global int *from, int shift) { "{(" }
#else
__kernel __attribute__((vec_type_hint(int))) void
gather(__global int *renamed, /* may be null, or point before its array */
       const __global int *from, int shift)
{
  renamed[I] = from ? from[(int)I + shift] : -1;
}
#endif

__kernel void reverse(__global int (*rows)[2 * (1 + 1)], __local int *shared) {
  shared[get_local_id(0)] = rows[get_group_id(0)][get_local_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  rows[get_group_id(0)][get_local_id(0)] = shared[3 - get_local_id(0)];
}

typedef struct { ulong first, table; } Pointers;
__kernel void follow(__global int *to, Pointers from) {
  __global int *source = (__global int *)(from.table ? *(__global ulong *)from.table : from.first);
  to[I] = source[I];
}

__kernel void count(__global int *to, __constant int *table, __global int *counter,
                    __global int *managed) {
  to[I] = table[I];
  if (I == 0)
    managed[1] += managed[0] + ++*counter;
}

__kernel void fail_with(uint code, __global uint *status) {
  if (I == 0 && code)
    *status = code;
}

__kernel void heap_size(__global int *to, __global ulong *heap) { to[I] = heap[I]; }

__kernel void describe(__global int *to, int surface, __global ulong *picture,
                       __global ulong *canvas) {
  to[I] = ((__global int *)(surface ? *canvas : *picture))[I];
}

__kernel void peek(__global int *to, __global int *unused) { to[I] = 1; }

__kernel void say() {
  if (I == 0)
    printf("device\n");
}
)";

static const char KernelList[] = R"(
"kernels": [
  {"name": "add", "symbol": "_Z3addPii", "cuda_name": "add<int>", "max_threads": 64, "parameters": [
    {"kind": "pointer"}, {"kind": "value", "size": 4}]},
  {"name": "gather", "parameters": [
    {"kind": "pointer"}, {"kind": "pointer"}, {"kind": "value", "size": 4}]},
  {"name": "reverse", "static_shared_bytes": 16, "parameters": [
    {"kind": "pointer"}, {"kind": "dynamic_shared"}]},
  {"name": "follow", "stored_pointers": true, "parameters": [
    {"kind": "pointer"}, {"kind": "value", "size": 16}]},
  {"name": "count", "parameters": [
    {"kind": "pointer"}, {"kind": "variable", "variable": 0}, {"kind": "variable", "variable": 1},
    {"kind": "variable", "variable": 2}]},
  {"name": "fail_with", "parameters": [{"kind": "value", "size": 4}, {"kind": "status"}]},
  {"name": "heap_size", "parameters": [{"kind": "pointer"}, {"kind": "heap"}]},
  {"name": "describe", "stored_pointers": true, "parameters": [
    {"kind": "pointer"}, {"kind": "value", "size": 4}, {"kind": "variable", "variable": 5},
    {"kind": "variable", "variable": 6}]},
  {"name": "peek", "parameters": [{"kind": "pointer"}, {"kind": "pointer"}]},
  {"name": "say", "uses_printf": true, "parameters": [], "from_the_future": [1.5e3, null, {}]}],
"variables": [
  {"name": "Table", "space": "constant", "size": 16, "defined": true, "initial": "070000000801"},
  {"name": "Counter", "size": 4, "alignment": 512, "defined": true, "initial": "0A"},
  {"name": "Managed", "size": 8, "managed": true, "defined": true, "initial": "64"},
  {"name": "Fixed", "size": 4, "baked": true, "defined": true, "initial": "2a"},
  {"name": "Cursor", "size": 8, "defined": true,
   "relocations": [{"offset": 0, "variable": 0, "addend": 4}]},
  {"name": "Picture", "size": 56, "defined": true},
  {"name": "Canvas", "size": 32, "defined": true}]
)";

static const bool KernelsRegistered = [] {
  cu2clModule Module = cu2clGetModule("tests");
  cu2clRegisterKernel(Module, Add, "_Z3addPii");
  cu2clRegisterVariable(Module, Managed, "Managed");
  // The image comes between the registrations, which work in either order.
  cu2clSetModuleImage(cu2clGetModule("tests"), manifestWith(KernelList).c_str(), KernelSource);
  for (const char *Name : {Gather, Reverse, Follow, Count, FailWith, HeapSize, Describe, Say, Peek})
    cu2clRegisterKernel(Module, Name, Name);
  cu2clRegisterVariable(Module, Table, "Table");
  cu2clRegisterVariable(Module, &Counter, "Counter");
  cu2clRegisterVariable(Module, &Fixed, "Fixed");
  cu2clRegisterVariable(Module, static_cast<void *>(&Cursor), "Cursor");
  cu2clRegisterVariable(Module, &Picture, "Picture");
  cu2clRegisterVariable(Module, &Canvas, "Canvas");
  return true;
}();
