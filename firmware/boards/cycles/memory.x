INCLUDE ../pico/memory.x
