"""Configures lit. Run it on the build tree's copy of a test's path, or use `tools/dev test`."""

import os
from typing import Any

import lit.formats  # type: ignore[import]

# lit supplies this name.
config: Any = globals()["config"]

config.name = "cu2cl"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".cu", ".cl", ".test", ".cpp"]
config.excludes = ["Inputs"]
config.test_source_root = os.path.join(config.source_root, "test")
config.test_exec_root = os.path.join(config.build_root, "test")

# These choose the driver and the device that the tests run on.
passed_on = ["HOME", "XDG_CACHE_HOME", "OCL_ICD_VENDORS", "LD_PRELOAD", "RUSTICL_ENABLE"]
passed_on += ["RUSTICL_FEATURES", "CU2CL_DEVICE", "CU2CL_TARGET", "CU2CL_QUIRKS", "SHIM_SOURCE"]
config.environment.update({name: os.environ[name] for name in passed_on if name in os.environ})
config.environment["PATH"] = os.pathsep.join(
    [os.path.join(config.build_root, "bin"), config.llvm_tools, os.environ["PATH"]]
)

# What a plain OpenCL 1.2 device offers: no sub-groups, no half arithmetic, no generic pointers.
extensions = ["fp64", "byte_addressable_store"] + [
    f"{kind}_{level}_atomics"
    for kind in ("global_int32", "local_int32", "int64")
    for level in ("base", "extended")
]
only_those = "-cl-ext=-all" + "".join(f",+cl_khr_{name}" for name in extensions)

config.substitutions += [
    # Prints the test's OpenCL C through `%unwrap`, once Clang has accepted it.
    ("%translation", "cu2cl --no-validate %s -o %t.cl && %strict-opencl %t.cl && %unwrap %t.cl"),
    ("%unwrap", "sed -Ef %{src}/test/Translate/Inputs/unwrap.sed"),
    ("%strict-opencl", f"clang -x cl -cl-std=CL1.2 -fsyntax-only -Xclang {only_those}"),
    # `%fake-driver=MODE COMMAND`: see Validate/Inputs/FakeDriver.cpp.
    ("%fake-driver", "LD_PRELOAD=%{build}/test/Validate/libfake-driver.so FAKE_DRIVER"),
    # `%build-migrated TREE` builds TREE in TREE/build with g++. The runtime is already built.
    ("%build-migrated", "sh %{src}/test/Migrate/Inputs/build.sh %{build}/lib/libcu2cl-runtime.a"),
    ("%{src}", config.source_root),
    ("%{build}", config.build_root),
    # Debian's interpreter is the one that has PyOpenCL.
    ("%python", "/usr/bin/python3"),
]
