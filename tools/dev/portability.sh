# Other compilers, processors and systems. Part of ./dev.

ports=$build/portability
mingw=(--toolchain "$root/tests/portability/mingw.cmake" -DCMAKE_PREFIX_PATH="$ports/mingw-libraries")
with_command=(-DCAROM_CLI=ON -DCAROM_HOST_HEADERS=/usr/include -DCMAKE_BUILD_TYPE=None)

# port NAME [CMAKE OPTIONS]
port() {
  cmake -S "$root/tests/portability" -B "$ports/$1" -G Ninja \
    -DCAROM_WERROR="${CAROM_WERROR:-OFF}" "${@:2}" >/dev/null
  compile "$ports/$1" all
}

# source_packages NAME...: unpacks them here. Lists of its own leave the system's apt as it is.
source_packages() {
  local apt=(apt-get -qq -o Dir::Etc::SourceList="$PWD/sources.list" -o Dir::Etc::SourceParts=-
    -o Dir::State::Lists="$PWD/lists" -o Dir::Cache="$PWD/cache" -o APT::Sandbox::User="$(id -un)")
  mkdir -p lists/partial cache
  apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' \
    "Origin: $(dpkg-vendor --query Vendor)" "Identifier: Packages" | sort -u >sources.list
  [[ -s sources.list ]] || fail "apt has no lists of packages; run apt-get update, and try again"
  "${apt[@]}" update
  "${apt[@]}" source "$@" >/dev/null
}

# mingw_library SOURCE [CMAKE OPTIONS]
mingw_library() {
  cmake -S "$1" -B "$1/mingw" -G Ninja "${mingw[@]}" -Wno-dev -DCMAKE_INSTALL_MESSAGE=NEVER \
    -DCMAKE_BUILD_TYPE=None -DCMAKE_INSTALL_PREFIX="$ports/mingw-libraries" "${@:2}" >/dev/null
  compile "$1/mingw" install
}

# Debian has no MinGW builds of these four, so they are built from its source packages.
mingw_libraries() (
  local prefix=$ports/mingw-libraries
  [[ ! -f $prefix/lib/libb64.a ]] || return 0
  say "building pugixml, Highway, libpng and libb64 for Windows"
  rm -rf "$prefix"
  mkdir -p "$prefix/src"
  cd "$prefix/src"
  source_packages pugixml highway libpng1.6 libb64
  mingw_library pugixml-*/
  mingw_library highway-*/ -DHWY_ENABLE_CONTRIB=OFF -DHWY_ENABLE_EXAMPLES=OFF -DBUILD_TESTING=OFF
  mingw_library libpng1.6-*/ -DPNG_SHARED=OFF -DPNG_TESTS=OFF -DPNG_EXECUTABLES=OFF
  cp -r libb64-*/include "$prefix"
  x86_64-w64-mingw32-gcc-posix -c -I "$prefix/include" libb64-*/src/cencode.c
  x86_64-w64-mingw32-ar rcs "$prefix/lib/libb64.a" cencode.o
)

# compare_command CLASS PROGRAM: holds a port of the command to the native one.
compare_command() {
  CAROM=$build/carom PORT=$2 python3 -B "$root/tests/portability/compare_command.py" "$1"
}

check_arm64() {
  need g++-aarch64-linux-gnu qemu-user
  port arm64 -DCMAKE_BUILD_TYPE=Release \
    -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++ -DCMAKE_EXE_LINKER_FLAGS=-static
  qemu-aarch64 "$ports/arm64/golden"
}

check_libcxx() {
  need clang-19 libc++-19-dev libc++abi-19-dev
  # As with MSVC, no iterator is then a pointer.
  local strict="-D_LIBCPP_ABI_USE_WRAP_ITER_IN_STD_ARRAY -D_LIBCPP_ABI_USE_WRAP_ITER_IN_STD_STRING_VIEW"
  port libcxx "${with_command[@]}" -DCMAKE_CXX_COMPILER=clang++-19 \
    -DCMAKE_CXX_FLAGS="-stdlib=libc++ $strict"
  "$ports/libcxx/golden"
  "$ports/libcxx/c_user"
  compare_command AnyPort "$ports/libcxx/carom"
}

check_windows() (
  need g++-mingw-w64-x86-64-posix libz-mingw-w64-dev dpkg-dev wine wine64
  mingw_libraries
  port windows "${mingw[@]}" "${with_command[@]}"
  # Wine reads file names in the locale's encoding, and without .NET and HTML it downloads nothing.
  export WINEPREFIX=$ports/wine WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml=" LC_ALL=C.UTF-8
  # Its services would otherwise start with each command, and hold that command's pipes open.
  mkdir -p "$WINEPREFIX"
  trap 'wineserver --kill' EXIT
  wineserver --persistent
  wineboot >"$ports/wine.log" 2>&1
  wine "$ports/windows/golden.exe"
  wine "$ports/windows/c_user.exe"
  compare_command Windows "$ports/windows/carom.exe"
)

# task_portability [PORT...]
task_portability() {
  local name
  (($#)) || set -- arm64 libcxx windows
  for name in "$@"; do
    [[ $name =~ ^(arm64|libcxx|windows)$ ]] || { say "the ports are arm64, libcxx and windows"; exit 2; }
  done
  need "${build_packages[@]}" python3
  build_command
  for name in "$@"; do
    say "checking $name"
    "check_$name"
  done
}
