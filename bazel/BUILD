# Bazel rules of our own.
