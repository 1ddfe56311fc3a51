load("//tests/support:test.bzl", "pcl_test")

# See resources.c.
WATCHED = [
    "calloc",
    "free",
    "malloc",
    "mmap",
    "mprotect",
    "munmap",
    "pcl_llvm_malloc",
    "pthread_create",
    "pthread_join",
    "pthread_key_create",
    "pthread_key_delete",
    "realloc",
]

# See raspberry_pi_test.c and residency_test.c.
REPLACED = [
    "pcl_vc4_close_linux",
    "pcl_vc4_copy",
    "pcl_vc4_open_linux",
]

pcl_test(
    name = "api",
    size = "large",
    srcs = glob([
        "*.c",
        "*.h",
    ]) + ["//tests/vc4:stand_in"],
    data = [":locales/de_DE/LC_NUMERIC"],
    linkopts = ["-Wl,--wrap=" + name for name in WATCHED + REPLACED],
    deps = ["//:unsealed"],
)

genrule(
    name = "decimal_comma",
    outs = ["locales/de_DE/LC_NUMERIC"],
    cmd = "localedef -i de_DE -f ISO-8859-1 $(RULEDIR)/whole_locale && mv $(RULEDIR)/whole_locale/LC_NUMERIC $@",
)

filegroup(
    name = "helpers",
    srcs = glob([
        "fixture.*",
        "programs.*",
    ]),
    visibility = ["//tests:__subpackages__"],
)
