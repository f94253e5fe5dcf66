# Writes OUTPUT, which defines the array SYMBOL: MANIFEST, a NUL byte, OPENCL and another NUL byte.

file(READ "${MANIFEST}" manifest HEX)
file(READ "${OPENCL}" opencl HEX)
string(REPEAT "." 48 line)
string(REGEX REPLACE "(${line})" "\\1\n" bytes "${manifest}00${opencl}00")
string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," bytes "${bytes}")
file(WRITE "${OUTPUT}.tmp" "extern const unsigned char ${SYMBOL}[] = {\n${bytes}};\n")
file(RENAME "${OUTPUT}.tmp" "${OUTPUT}")
