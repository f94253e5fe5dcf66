// The manifest describes the types of parameters and variables as CUDA lays them out.
//
// RUN: cu2cl --no-validate %s --emit manifest | tr -d ' \n"' | sed 's/{kind/\n&/g' | FileCheck %s

#include <cuda_fp16.h>

// CHECK: name:start_arg,{{[^}]*}}cuda_name:start,cuda_type:[[#NODE:]]}
// CHECK-SAME: name:table,{{.*}}cuda_type:[[#TABLE:]]}],types:[
// CHECK-NEXT: {kind:pointer,size:8,alignment:8,element:[[#NODE]],const:true}
// CHECK-NEXT: {kind:float,size:4,alignment:4}
// CHECK-NEXT: {kind:vector,size:8,alignment:8,element:1,count:2}
// CHECK-NEXT: {kind:float,size:2,alignment:2}
// CHECK-NEXT: {kind:bool,size:1,alignment:1}
// CHECK-NEXT: {kind:struct,name:Node,size:24,alignment:8,fields:[{name:next,offset:0,type:0},
// CHECK-SAME: {name:at,offset:8,type:2},{name:weight,offset:16,type:3},{name:local,offset:18,
struct Node {
  const Node *next;
  float2 at;
  __half weight;
  bool local;
};

// CHECK: {kind:struct,name:Box_int,size:4
// CHECK: {kind:struct,name:Box_float,size:4
template <class T> struct Box {
  T value;
};

// CHECK: {kind:array,size:12,alignment:4,element:1,count:3}
__constant__ float table[3];

__global__ void walk(Node start, Box<int> *count, Box<float> *sum) {
  sum->value = start.next->at.x + table[count->value];
}
