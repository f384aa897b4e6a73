# Linux on 64-bit ARM, by Debian's cross compiler. tools/cross-build fills sysroot/.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER aarch64-linux-gnu-gcc)
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64 -L /usr/aarch64-linux-gnu
    -E LD_LIBRARY_PATH=${CMAKE_BINARY_DIR}/sysroot/lib/aarch64-linux-gnu
    -E GCONV_PATH=${CMAKE_BINARY_DIR}/sysroot/gconv)

set(CMAKE_FIND_ROOT_PATH ${CMAKE_BINARY_DIR}/sysroot /usr/aarch64-linux-gnu)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
