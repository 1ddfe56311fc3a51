"""Paths as actions see them."""

# Of this repository, which is not the working folder when another workspace builds it.
REPOSITORY_ROOT = Label("//:BUILD").workspace_root or "."
