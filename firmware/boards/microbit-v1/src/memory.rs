//! Moving and filling memory a byte at a time. Rust's own routines, which these replace,
//! take 2 KB of flash to be quick at sizes that this board does not ask for.

core::arch::global_asm!(
    ".section .text.__aeabi_memmove",
    ".global __aeabi_memmove, __aeabi_memmove4, __aeabi_memmove8",
    ".thumb_func",
    "__aeabi_memmove:",
    ".thumb_func",
    "__aeabi_memmove4:",
    ".thumb_func",
    "__aeabi_memmove8:",
    "cmp r0, r1",
    "bls 4f",
    "b 3f",
    // To a higher address, from the last byte down.
    "2: ldrb r3, [r1, r2]",
    "strb r3, [r0, r2]",
    "3: subs r2, #1",
    "bhs 2b",
    "bx lr",
    // To a lower one, from the first byte up, by an index that counts up to zero.
    "4: adds r0, r2",
    "adds r1, r2",
    "rsbs r2, r2, #0",
    "beq 6f",
    "5: ldrb r3, [r1, r2]",
    "strb r3, [r0, r2]",
    "adds r2, #1",
    "bne 5b",
    "6: bx lr",
);

// Arm's `memset` takes the length before the value.
core::arch::global_asm!(
    ".section .text.__aeabi_memset",
    ".global __aeabi_memset, __aeabi_memclr, __aeabi_memclr4, __aeabi_memclr8",
    ".thumb_func",
    "__aeabi_memclr:",
    ".thumb_func",
    "__aeabi_memclr4:",
    ".thumb_func",
    "__aeabi_memclr8:",
    "movs r2, #0",
    "b 3f",
    "2: strb r2, [r0, r1]",
    ".thumb_func",
    "__aeabi_memset:",
    "3: subs r1, #1",
    "bhs 2b",
    "bx lr",
);
