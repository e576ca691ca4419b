/* QEMU's mps2-an385. The RAM after this stands in for a flash to save in. */
MEMORY {
    FLASH : ORIGIN = 0, LENGTH = 256K
    RAM : ORIGIN = 0x20000000, LENGTH = 64K
}
