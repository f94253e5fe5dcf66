#!/usr/bin/env bash
# isa.sh DEVICE FILE.cl [OPTIONS]: prints the machine code for an AMD or Intel GPU.
set -euo pipefail

device=$1 file=$2
shift 2
if [[ $device == gfx* ]]; then
  libraries=$(dirname "$(dpkg -L rocm-device-libs | grep /ockl.bc)")
  exec clang -target amdgcn-amd-amdhsa -mcpu="$device" -mcode-object-version=4 -x cl -cl-std=CL1.2 \
    -O3 -w --rocm-device-lib-path="$libraries" -mllvm -amdgpu-internalize-symbols -S -o - "$@" "$file"
fi

declare -A platforms=([dg2]=xehpg [pvc]=xehpc)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
ocloc() { LD_LIBRARY_PATH=$OCLOC/lib/x86_64-linux-gnu "$OCLOC/bin/ocloc" "$@" -device "$device" >&2; }
ocloc compile -q -file "$file" -options "-w $*" -out_dir "$scratch" -output code -output_no_suffix
ocloc disasm -file "$scratch/code" -dump "$scratch/kernels"
for kernel in "$scratch"/kernels/*KernelHeap.dat; do
  iga64 -d -p "${platforms[$device]}" -Xprint-ldst "$kernel"
done
