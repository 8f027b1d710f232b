# Other compilers and processors. Part of ./dev.

# golden NAME BUILD_TYPE COMPILER [EMULATOR]
golden() {
  local folder=$build/portability/$1
  cmake -S "$root/tests/portability" -B "$folder" -G Ninja -DCMAKE_BUILD_TYPE="$2" \
    -DCMAKE_CXX_COMPILER="$3" -DCMAKE_EXE_LINKER_FLAGS="${4:+-static}" >/dev/null
  compile "$folder" golden
  echo -n "$1: "
  ${4:+"$4"} "$folder/golden"
}

task_portability() {
  need cmake ninja-build g++ clang g++-aarch64-linux-gnu qemu-user
  golden clang Release clang++
  golden arm64 Release aarch64-linux-gnu-g++ qemu-aarch64
}
