# What .ci/run and .ci/full share: counting checks, and the tests inside Bazel's test programs.
# shellcheck shell=bash
passed=0 failed=0

check() {
  if "$@"; then passed=$((passed + 1)); else failed=$((failed + 1)); fi
}

add_counts() {
  local its_passes its_failures
  while read -r its_passes _ its_failures _; do
    passed=$((passed + its_passes)) failed=$((failed + its_failures))
  done < <(grep -sE '^[0-9]+ passed, [0-9]+ failed$' "$1")
}

# For a command that counts its own tests.
check_counted() {
  local log
  log=$(mktemp)
  "$@" | tee "$log"
  check [ "${PIPESTATUS[0]}" = 0 ]
  add_counts "$log"
  rm "$log"
}

# Takes the arguments of `bazel test`.
check_tests() {
  local events log
  events=$(mktemp)
  check ./bazelw test --keep_going --build_event_text_file="$events" "$@"
  for log in $(sed -n 's|^ *uri: "file://\(.*/test\.log\)"$|\1|p' "$events" | sort -u); do
    add_counts "$log"
  done
  rm "$events"
}

finish() {
  echo "$passed passed, $failed failed"
  [ "$failed" = 0 ]
}
