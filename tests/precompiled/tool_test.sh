#!/bin/bash
# Runs portablecl-cc and links its objects as users do.
set -uo pipefail
root=$PWD
source tests/support/shell_tests.sh
PATH=$root/tools:$PATH
cd "$TEST_TMPDIR" || exit
compile_launcher() { cc -c -O1 -fPIC -DCL_TARGET_OPENCL_VERSION=300 -I"$root/include" "$root/tests/precompiled/launch.c" "$@"; }
compile_launcher || exit

link() { cc launch.o "$@" "$root/libportablecl_runtime.a" -lm -pthread -o launch; }
kernel() { echo "kernel void k(global int *out, int n) { out[get_global_id(0)] = $1; }"; }
kernel 'n * 6' >answer.cl
portablecl-cc answer.cl || exit

test_the_runtime_is_small_and_needs_only_the_c_library() {
  echo 'int main(void) {}' | cc -xc - -s -o empty && link answer.o -s && prints 42 ./launch '' answer.cl &&
    added=$(($(stat -c %s launch) - $(stat -c %s empty))) && echo "the runtime adds $added bytes" &&
    [ "$added" -lt 400000 ] && needed_libraries launch | has_no_line -v '^(libc|libm|ld-linux.*)\.so' &&
    nm --defined-only --extern-only --just-symbols "$root/libportablecl_runtime.a" | has_no_line -v '^(cl[A-Z]|portablecl_)'
}

test_source_that_was_not_precompiled_is_explained() {
  kernel 1 >other.cl && link answer.o &&
    fails_with "portablecl-cc '-DA=b c' kernels.cl -o kernels.o" ./launch '-I x -D "A=b c"' other.cl
}

test_the_best_level_that_may_run_is_chosen() {
  kernel 'as_int(mad(1.0f + n / 4096.0f, 1.0f + n / 4096.0f, -1)) & 1023' >fused.cl &&
    portablecl-cc fused.cl --cpu x86-64-v2,x86-64-v3 && link fused.o &&
    fails_with 'no code for the instruction set x86-64:' env PORTABLECL_CPU=x86-64 ./launch '' fused.cl &&
    prints 0 env PORTABLECL_CPU=x86-64-v2 ./launch '' fused.cl &&
    { ! grep -qw avx2 /proc/cpuinfo || prints 256 ./launch '' fused.cl; }
}

test_objects_are_found_with_any_linker_and_in_shared_libraries() {
  for flags in -static -fuse-ld=gold -Wl,--gc-sections '-no-pie -Wl,--gc-sections,-z,start-stop-gc'; do
    # shellcheck disable=SC2086 # some are two words
    link answer.o $flags && prints 42 ./launch '' answer.cl || return
  done
  link answer.o -shared -Wl,-z,text && mv launch liblaunch.so && cc ./liblaunch.so -o launch &&
    prints 42 ./launch '' answer.cl
}

test_an_object_in_a_static_library_is_found_once_registered() {
  ar rcs libanswer.a answer.o && link libanswer.a && fails_with portablecl_register_program ./launch '' answer.cl &&
    compile_launcher -DREGISTERED=portablecl_program_answer -o registered.o &&
    cc registered.o libanswer.a "$root/libportablecl_runtime.a" -lm -pthread -o launch && prints 42 ./launch '' answer.cl &&
    cc -shared answer.o -o libanswer.so &&
    cc registered.o ./libanswer.so "$root/libportablecl_runtime.a" -lm -pthread -o launch &&
    prints 42 ./launch '' answer.cl
}

test_an_object_of_another_version_does_not_link() {
  objcopy --redefine-sym "$(nm -u --just-symbols answer.o | grep portablecl_abi)=portablecl_abi_0_0" answer.o old.o &&
    fails_with portablecl_abi_0_0 link old.o -Wl,--gc-sections
}

test_builds_of_one_file_with_different_options_link_together() {
  kernel 'sizeof(TEXT)' >text.cl && portablecl-cc text.cl -D 'TEXT="a b\\"' -o 1.o &&
    portablecl-cc text.cl "--options=-DTEXT=int" -o 2.o && link 1.o 2.o &&
    prints 5 ./launch '-DTEXT=\"a\ b\\\"' text.cl && prints 4 ./launch '-D TEXT=int' text.cl &&
    nm 2.o | grep -q 'D portablecl_program_text_DTEXT_int$'
}

test_builds_that_differ_only_in_a_header_are_not_confused() {
  { echo '#include <n.h>' && kernel N; } >either.cl && for n in 1 2; do
    mkdir -p $n && echo "#define N $n" >$n/n.h && portablecl-cc --cpu=x86-64 -I$n either.cl --name $n -o $n.o || return
  done && link 1.o 2.o && prints 1 ./launch -I1 either.cl && prints 2 ./launch -I2 either.cl &&
    fails_with 'precompiled twice' ./launch -Inowhere either.cl
}

test_files_are_joined_and_found_however_they_were_saved() {
  printf '// caf\303\251\n#define N \\\n 5\n' >head.cl && kernel N >body.cl && portablecl-cc head.cl body.cl && link body.o &&
    for file in head body; do { printf '\357\273\277' && sed 's/$/\r/' $file.cl; } >"windows $file.cl"; done &&
    prints 5 ./launch '' head.cl body.cl && prints 5 ./launch '' 'windows head.cl' 'windows body.cl' &&
    portablecl-cc 'windows head.cl' 'windows body.cl' --name body && cmp body.o 'windows body.o'
}

test_output_does_not_depend_on_folders_or_settings() {
  mkdir -p one/include 'and two/include' && for folder in one 'and two'; do
    echo '#define N exp(n * 1.0f)' >"$folder/include/n.h" && { echo '#include <n.h>' && kernel N; } >"$folder/k.cl"
  done && (cd one && portablecl-cc -Iinclude k.cl -o ../one.o) &&
    PORTABLECL_CPU=x86-64 portablecl-cc -I "$PWD/and two/include/" "$PWD/and two/k.cl" -o two.o && cmp one.o two.o
}

test_printf_and_large_frames_work() {
  { echo '#define EACH _Pragma("unroll") for (int i = 0; i < 400; i++)' &&
    echo 'kernel void k(global int *out, int n) { int v[400], id = get_global_id(0), sum = 0;' &&
    echo 'EACH v[i] = (id + i) * (id + n); if (id == 63) printf("%v2d:", (int2)(n, id));' &&
    echo 'for (int j = 0; j < n; j++) EACH v[i] ^= v[(i + 1) % 400] & out[0];' &&
    echo 'EACH sum += v[i]; if (id) out[id] = sum; }'; } >large.cl &&
    portablecl-cc large.cl --cpu=x86-64,x86-64-v4 && link large.o && prints 7,63:7350000 ./launch '' large.cl
}

test_dependencies_are_quoted_for_make() {
  mkdir -p 'my dir' && echo '#define N 1' >'my dir/$a#b.h' && { echo '#include "$a#b.h"' && kernel N; } >'my dir/k.cl' &&
    portablecl-cc --cpu=x86-64 -MD -MP 'my dir/k.cl' -o 'my k.o' &&
    prints $'my\\ k.o: my\\ dir/k.cl \\\n  my\\ dir/$$a\\#b.h\nmy\\ dir/$$a\\#b.h:' cat 'my k.d' &&
    prints '$(X) $$y: answer.cl' portablecl-cc -M -MT '$(X)' -MQ '$y' answer.cl
}

test_diagnostics_name_the_file_and_leave_no_output() {
  printf '\n\n' >blank.cl && kernel missing >bad.cl &&
    fails_with "bad.cl:1:65: error: use of undeclared identifier 'missing'" portablecl-cc blank.cl bad.cl && [ ! -e bad.o ] &&
    fails_with '<stdin>:1:65: error' portablecl-cc -fsyntax-only - <bad.cl && prints '' portablecl-cc -fsyntax-only answer.cl
}

test_wrong_commands_are_refused() {
  iconv -t UTF-16 answer.cl >wide.cl && fails_with 'UTF-8' portablecl-cc wide.cl &&
    fails_with 'no input files' portablecl-cc && fails_with "cannot read 'absent.cl'" portablecl-cc absent.cl &&
    while IFS='|' read -r option message; do
      fails_with "$message" portablecl-cc answer.cl "$option" || return
    done <<'END' && prints "$(kernel 'n * 6')" cat answer.cl
-oanswer.cl|would overwrite the source
-o/dev/full|cannot write '/dev/full'
-o|-o needs a value
--wrong|unknown option '--wrong'
-cl-wrong|'-cl-wrong' is not one of
--target=z80|unknown target 'z80'
--cpu=armv8|has no level 'armv8'
--device=fpga|--device takes
--name=a-b|--name takes
--specialise=k|--specialise takes
--specialise=j:n=1|no such kernel
--specialise=k:m=1|no such argument
--specialise=k:out=1|a pointer
--specialise=k:n=1.5|whole number
--specialise=k:n=4294967296|does not fit
--specialise=k:local=16x0|expected a size
--specialise=k:local=128x128|too large
END
}

test_a_binary_for_the_cpu_runs_with_the_full_archive_only() {
  portablecl-cc --emit=binary answer.cl && link && fails_with 'link an object' ./launch '' answer.bin &&
    cc launch.o "$root/libportablecl.a" -fuse-ld=gold -lm -pthread -o full && prints 42 ./full '' answer.bin
}

test_objects_and_binaries_for_the_videocore_run_with_no_compiler() {
  portablecl-cc --device=vc4 --emit=binary answer.cl -o gpu.bin && portablecl-cc --device=cpu,vc4 answer.cl -o both.o &&
    link both.o && prints 42 ./launch '' answer.cl && export PORTABLECL_DEVICES=vc4-sim &&
    prints 42 ./launch '' answer.cl && prints 42 ./launch '' gpu.bin && ! LC_ALL=C grep -qa $'BC\xC0\xDE' both.o &&
    link answer.o && fails_with 'portablecl-cc --device=cpu,vc4 kernels.cl' ./launch '' answer.cl &&
    kernel '(double)n' >wide.cl && fails_with 'wide.cl:1:' portablecl-cc --device=vc4 wide.cl
}

test_spirv_and_spir_are_precompiled_like_source() {
  cp "$root/tests/intermediate/small.64.spv" small.spv && cp "$root/tests/intermediate/small.64.bc" spir.bin &&
    portablecl-cc small.spv && portablecl-cc spir.bin && link small.o spir.o &&
    ./launch '' small.spv | grep -qx 71 && ./launch '-x spir -spir-std=1.2' spir.bin | grep -qx 71 &&
    link answer.o && fails_with 'precompile the module' ./launch '' small.spv &&
    fails_with 'must be the only input' portablecl-cc small.spv answer.cl &&
    fails_with '64-bit addresses, and the device 32-bit' portablecl-cc --device=vc4 small.spv &&
    portablecl-cc --device=vc4 "$root/tests/intermediate/small.32.spv" -o for_vc4.o &&
    head -c 400 small.spv >cut.spv && fails_with 'error: ' portablecl-cc cut.spv
}

test_each_platform_gets_its_format() {
  for case in x86_64-w64-mingw32:6486 arm64-apple-ios:cffa aarch64-linux-android24:7f45; do
    portablecl-cc --target "${case%:*}" answer.cl -o foreign.o &&
      [ "$(od -An -N2 -tx1 foreign.o | tr -d ' ')" = "${case#*:}" ] || return
  done
}

test_the_same_bits_come_at_every_level() {
  "$root/tests/precompiled/print_bits" >native || return
  for level in x86-64 x86-64-v2 x86-64-v3; do
    PORTABLECL_CPU=$level "$root/tests/precompiled/print_bits" | diff native - || return
  done
}

run_tests
