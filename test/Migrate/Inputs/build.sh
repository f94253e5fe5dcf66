#!/bin/sh
# usage: build.sh RUNTIME_LIBRARY TREE [CMAKE_OPTION]...
set -e
runtime=$1 tree=$2
shift 2
cmake -S "$tree" -B "$tree/build" -DCMAKE_C_COMPILER=gcc -DCMAKE_CXX_COMPILER=g++ \
  -DCMAKE_CXX_FLAGS=-O0 "-DCU2CL_RUNTIME_LIBRARY=$runtime" "$@"
cmake --build "$tree/build"
