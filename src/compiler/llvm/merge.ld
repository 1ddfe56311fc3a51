/* Folds LLVM's quarter of a million sections into a few, and takes its constructors out of .init_array, so that none
   runs before the library is called. */
SECTIONS {
  /* A Thumb call reaches 16 MB, and a linker can add its longer jumps only between sections. */
  .text.llvm1 0 : { *libclangSema.a:(.text .text.*) }
  .text.llvm2 0 : { *libclangAST.a:(.text .text.*) }
  .text.llvm3 0 : { *libclang[CD]*.a:(.text .text.*) }
  .text.llvm4 0 : { *libclang*.a:(.text .text.*) }
  .text.llvm5 0 : { *libLLVM[AB]*.a:(.text .text.*) }
  .text.llvm6 0 : { *libLLVMC*.a:(.text .text.*) }
  .text.llvm7 0 : { *libLLVM[S-V]*.a:(.text .text.*) }
  .text 0 : { *(.text .text.*) }
  .rodata 0 : { *(.rodata .rodata.[!sc]*) }
  .data.rel.ro 0 : {
    *(.data.rel.ro .data.rel.ro.*)
    /* These come last: a section that starts with them is given their type, and the system would run them. */
    . = ALIGN(8);
    llvm_constructors_begin = .;
    KEEP(*(SORT_BY_INIT_PRIORITY(.init_array.*)))
    KEEP(*(.init_array))
    llvm_constructors_end = .;
  }
  .data 0 : { *(.data .data.*) }
  .bss 0 : { *(.bss .bss.*) }
  .gcc_except_table 0 : { *(.gcc_except_table*) }
  /DISCARD/ : { *(.llvm_addrsig .comment .note.stapsdt .stapsdt.base .ARM.exidx* .ARM.extab*) }
}
