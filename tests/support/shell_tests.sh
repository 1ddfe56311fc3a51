# The harness of tests in Bash. A script sources this, defines functions named test_*, and ends with run_tests.
# shellcheck shell=bash

# Takes grep's arguments, and shows any line that matches.
has_no_line() { ! grep -E "$@"; }

needed_libraries() { readelf --dynamic "$1" | sed -n 's/.*(NEEDED).*\[\(.*\)\]/\1/p'; }

# Usage: prints TEXT COMMAND... Whether the command succeeds with exactly that output.
prints() {
  local output
  output=$("${@:2}" 2>&1) && [ "$output" = "$1" ] || { echo "${*:2}: wanted '$1', but got '$output'" && false; }
}

# Usage: fails_with PART COMMAND... Whether the command exits with 1, and its output has that part.
fails_with() {
  local output
  output=$("${@:2}" 2>&1)
  [ $? = 1 ] && [[ $output == *"$1"* ]] || { echo "${*:2}: wanted failure with '$1', but got '$output'" && false; }
}

# Runs those that Bazel's --test_filter picks.
run_tests() {
  local test passed=0 failed=0
  for test in $(compgen -A function test_ | grep -F "${TESTBRIDGE_TEST_ONLY:-}"); do
    if ("$test"); then
      echo "ok   $test"
      passed=$((passed + 1))
    else
      echo "FAIL $test"
      failed=$((failed + 1))
    fi
  done
  echo "$passed passed, $failed failed"
  [ "$failed" = 0 ]
}
