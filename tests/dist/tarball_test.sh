#!/bin/bash
# Builds a project against the unpacked tarball. Both lie in folders whose names have spaces.
set -uo pipefail
source tests/support/shell_tests.sh
prefix="$TEST_TMPDIR/my prefix" project="$TEST_TMPDIR/my project"
mkdir "$prefix" && tar -xzf portablecl.tar.gz -C "$prefix" || exit
cp -rL --no-preserve=mode tests/dist/project "$project" && cp tests/precompiled/launch.c "$project" && cd "$project" || exit
export PKG_CONFIG_PATH="$prefix/lib/pkgconfig"

# Usage: build_with PACKAGE ARGUMENT... pkg-config quotes its output for the shell, as a Makefile needs it.
build_with() { eval "cc -DCL_TARGET_OPENCL_VERSION=300 launch.c ${*:2} $(pkg-config --cflags --libs "$1") -o launch"; }

test_pkg_config_finds_the_runtime_and_the_tool() {
  eval "$(pkg-config --variable=compiler portablecl-runtime) -Iheaders -DOFFSET=0 answer.cl" &&
    build_with portablecl-runtime answer.o -H 2>included && grep -q 'my prefix/.*CL/cl.h' included &&
    prints 42 ./launch -DOFFSET=0 answer.cl
}

test_pkg_config_finds_the_full_archive_also_as_opencl_if_asked() {
  build_with portablecl && prints 44 ./launch '-Iheaders -DOFFSET=2' answer.cl &&
    pkg-config --list-all | has_no_line '^OpenCL .*portablecl' &&
    PKG_CONFIG_PATH="$prefix/lib/portablecl/pkgconfig" pkg-config --libs 'OpenCL >= 1.2' | grep -q -- '-lportablecl '
}

test_the_drop_in_runs_from_its_folder() {
  cc -DCL_TARGET_OPENCL_VERSION=300 -I"$prefix/include" launch.c -L"$prefix/lib/portablecl" -lOpenCL -o launch &&
    prints 45 env LD_LIBRARY_PATH="$prefix/lib/portablecl" ./launch '-Iheaders -DOFFSET=3' answer.cl
}

# Usage: check_cmake GENERATOR TARGET...
check_cmake() {
  local build="$TEST_TMPDIR/built by $1"
  cmake -G "$1" -B "$build" -DCMAKE_PREFIX_PATH="$prefix" && cmake --build "$build" --target "${@:2}" &&
    prints 42 "$build/precompiled" '"-DOFFSET=1 - 1"' answer.cl && prints 43 "$build/through_library" -DOFFSET=1 answer.cl &&
    echo '#define FACTOR 5' >headers/factor.h && cmake --build "$build" &&
    prints 36 "$build/through_library" -DOFFSET=1 answer.cl
  local status=$?
  echo '#define FACTOR 6' >headers/factor.h
  return $status
}

test_cmake_builds_and_follows_headers_with_make() { check_cmake 'Unix Makefiles' all; }

test_cmake_builds_and_follows_headers_with_ninja() {
  check_cmake Ninja all with_compiler &&
    prints 42 "$TEST_TMPDIR/built by Ninja/with_compiler" '-Iheaders -DOFFSET=0' answer.cl
}

test_the_notices_cover_what_each_archive_holds() {
  cd "$prefix/share/doc/portablecl" && for part in portablecl 'Yann Collet' Khronos 'TERMS AND CONDITIONS'; do
    grep -q "$part" NOTICES-runtime.txt || return
  done && has_no_line LLVM NOTICES-runtime.txt &&
    for part in 'LLVM Exceptions' 'Unicode, Inc' 'Mark Adler' Facebook 'Silicon Graphics' SPIRV-Tools; do
      grep -q "$part" NOTICES.txt || return
    done
}

run_tests
