workspace(name = "portablecl")

load("//bazel:offline.bzl", "offline_repositories")
load("//third_party:cross.bzl", "cross_repositories")
load("//third_party:repositories.bzl", "system_repositories")

offline_repositories()

system_repositories()

cross_repositories()
