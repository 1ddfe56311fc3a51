  .section .rodata
  .balign 8
  .globl pcl_builtin_archive
  .hidden pcl_builtin_archive
pcl_builtin_archive:
  .incbin "archive.bin"

  .section .note.GNU-stack, "", %progbits
