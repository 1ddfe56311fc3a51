#!/bin/bash
# Links and runs an ordinary program as users do, and checks what the library shows to the rest of a process.
set -uo pipefail
root=$PWD
source tests/support/shell_tests.sh
archive=$root/libportablecl.a
cd "$TEST_TMPDIR" || exit
llvm=$root/external/llvm
cc -c -fPIC -D_GNU_SOURCE -DCL_TARGET_OPENCL_VERSION=300 -I"$llvm/include" "$root"/tests/archive/*.c || exit

# With no environment, so nothing is found through PATH or HOME. The library must print nothing.
runs() { [ "$(env -i "$@" 2>&1)" = "49;49;" ]; }

test_links_with_only_the_c_library() {
  cc app.o square.o "$archive" -lm -pthread -o app && runs ./app &&
    needed_libraries app | has_no_line -v '^(libc|libm|libgcc_s|ld-linux.*)\.so'
}

# Before 2.33, the functions of stat's family were in libc_nonshared.a.
test_needs_nothing_newer_than_glibc_2_28() {
  nm --dynamic --defined-only --just-symbols "$(cc -print-file-name=libc.so.6)" "$(cc -print-file-name=libm.so.6)" >all
  sed -nE 's/@+GLIBC_2\.([0-9]|1[0-9]|2[0-8])(\..*)?$//p' all >old
  sed 's/@.*//' all | grep -vxFf old | grep -vxE '[fl]?stat(at)?(64)?' >new
  grep -qx arc4random new && nm --undefined-only --just-symbols "$archive" "$root/libportablecl_runtime.a" >needed &&
    ! grep -xFf new needed
}

test_links_statically() {
  cc -static app.o square.o "$archive" -lm -pthread -o app 2>warnings && runs ./app
}

test_links_into_a_shared_library() {
  cc -shared app.o square.o "$archive" -lm -pthread -o libapp.so && cc ./libapp.so -o app && runs ./app
}

test_runs_confined_on_a_small_stack() {
  cc confined.o square.o "$archive" -lm -pthread -o app && runs ./app
}

test_the_runtime_needs_no_executable_memory() {
  sed -n 's/.*source = "\(.*\)";/\1/p' "$root/tests/archive/square.c" | "$root/tools/portablecl-cc" - -o kernels.o &&
    cc -DWITHOUT_JIT "$root/tests/archive/confined.c" square.o kernels.o "$root/libportablecl_runtime.a" -lm -pthread -o app &&
    runs ./app && readelf --wide --segments app | has_no_line RWE
}

test_runs_in_an_application_under_sanitizers() {
  cc -fsanitize=address,undefined app.o square.o "$archive" -lm -pthread -o app && runs ./app
}

test_two_plug_ins_work_beside_another_llvm_and_unload() {
  cc -shared square.o "$archive" -lm -pthread -o first.so && cp first.so second.so &&
    cc -rdynamic plug_in_host.o "$llvm/libLLVM.so" -o app && runs ./app ./first.so ./second.so
}

test_exports_only_the_api() {
  nm --defined-only --extern-only --just-symbols "$archive" >symbols && grep -qx clBuildProgram symbols &&
    has_no_line -v '^(cl[A-Z]|portablecl_)' symbols
}

test_runs_nothing_before_the_first_call() {
  readelf --wide --sections "$archive" >sections && grep -q '\.text' sections &&
    has_no_line 'INIT_ARRAY|FINI_ARRAY|\.ctors|\.dtors' sections
}

test_drop_in_has_both_names_and_symbol_versions() {
  cc app.o square.o -L"$root/drop_in" -lOpenCL -o app && needed_libraries app | grep -qx libOpenCL.so.1 &&
    nm --dynamic app >symbols && grep -q 'clBuildProgram@OPENCL_1.0' symbols &&
    grep -q 'clCreateCommandQueueWithProperties@OPENCL_2.0' symbols && runs LD_LIBRARY_PATH="$root/drop_in" ./app
}

test_a_program_at_a_fixed_address_may_point_to_the_drop_ins_functions() {
  echo 'int clFinish(); int main() { int (*volatile call)() = clFinish; return !call(0); }' |
    cc -xc - -fno-pie -no-pie -L"$root/drop_in" -lOpenCL -o app && LD_LIBRARY_PATH="$root/drop_in" ./app
}

run_tests
