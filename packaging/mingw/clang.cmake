# Warledger itself is compiled by Clang, over MinGW's libraries. GNU's assembler, archiver and linker take minutes over
# each large Windows object file, as their time grows with the square of its sections.
include(${CMAKE_CURRENT_LIST_DIR}/toolchain.cmake)
set(CMAKE_CXX_COMPILER clang++-19)
set(CMAKE_CXX_COMPILER_TARGET x86_64-w64-mingw32)
set(CMAKE_AR /usr/bin/llvm-ar-19 CACHE FILEPATH "")
set(CMAKE_RANLIB /usr/bin/llvm-ranlib-19 CACHE FILEPATH "")

# Debian has two builds of MinGW's C++ library, and Qt uses the one with POSIX threads. GCC emulates thread-local storage.
execute_process(COMMAND x86_64-w64-mingw32-g++-posix -print-file-name= OUTPUT_VARIABLE gcc
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
set(CMAKE_CXX_FLAGS_INIT
    "-pthread -femulated-tls -nostdinc++ -isystem ${gcc}include/c++ -isystem ${gcc}include/c++/x86_64-w64-mingw32")
set(CMAKE_EXE_LINKER_FLAGS_INIT "-fuse-ld=lld -L${gcc}")
