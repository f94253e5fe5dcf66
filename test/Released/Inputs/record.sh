#!/bin/sh
# usage: record.sh BIN
# Writes the files of this folder that are not sources, with the programs of commit 583d6e2 in BIN.
set -eu
bin=$1 here=$(cd "$(dirname "$0")" && pwd)

# Objects and reports hold the folder that they were made in.
work=/tmp/cu2cl-released
mkdir "$work"
trap 'rm -r "$work"' EXIT
cd "$work"

cp "$here"/objects/*.cu .
"$bin/cu2cl-nvcc" -dc -fmad=false main.cu muladd.cu
cp main.o muladd.o "$here/objects"

# The record lists all of the tree, and a file that is missing is written again. So of the runtime's
# copy only the build files stay, and a source that has since gone.
cp -r "$here/tree/project" .
"$bin/cu2cl" migrate project -o ported --no-validate
find ported/cu2cl-runtime -type f ! -name '*.cmake' ! -name Json.cpp -delete
rm -r ported/.cu2cl/cache ported/.cu2cl/lock ported/cu2cl-report.html
find ported -type d -empty -delete
rm -rf "$here/tree/ported"
cp -r ported "$here/tree"

for program in "$here"/../../Conformance/*/*.cu; do
  case $program in */faults/* | */libraries/* | */modern/*) continue ;; esac
  "$bin/cu2cl" "$program" --no-validate -w -o program.cl
  python3 "$here/signatures.py" list "$program" program.cl
done >"$here/signatures.txt"
