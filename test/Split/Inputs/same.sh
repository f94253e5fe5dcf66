#!/bin/sh
# Usage: same.sh FOLDER FILE.cu [OPTIONS]
# Translates the file whole and into FOLDER. Both must have one manifest, and compile to the same
# functions for NVIDIA, for AMD and for a device without features.
set -e
folder=$1 input=$2
shift 2
split=$folder/$(basename "$input" .cu).cl whole=$folder.whole.cl
cu2cl --no-validate -w "$input" "$@" -o "$whole"
cu2cl --no-validate -w "$input" "$@" --split -o "$folder"

compile() {
  clang -x cl -cl-std=CL1.2 -w -O0 -c -emit-llvm -nogpulib -Xclang -cl-ext=+cl_khr_int64_base_atomics \
    -Xclang -cl-ext=+cl_khr_int64_extended_atomics "$@"
}
for target in "spir64 -DCU2CL_PORTABLE" "nvptx64-nvidia-nvcl -D__NV_CL_C_VERSION=120" \
  "amdgcn-amd-amdhsa -mcpu=gfx1100"; do
  # shellcheck disable=SC2086
  compile --target=$target "$whole" -o "$folder.whole.bc"
  # shellcheck disable=SC2086
  compile --target=$target -I "$folder" "$split" -o "$folder.split.bc"
  # llvm-diff succeeds when only one side has a function.
  differences=$(llvm-diff "$folder.whole.bc" "$folder.split.bc" 2>&1 || echo "$input differs for $target")
  [ -z "$differences" ] || { echo "$differences"; exit 1; }
done

cu2cl --no-validate -w "$input" "$@" --emit manifest > "$folder.json"
cu2cl --no-validate -w "$input" "$@" --emit manifest --split | cmp - "$folder.json"
