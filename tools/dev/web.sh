# The static site: the lab and the JavaScript library. Part of ./dev.

web_packages=(cmake ninja-build "${text_packages[@]}" esbuild node-typescript nodejs)
web_test_packages=(git chromium chromium-driver python3-selenium fonts-noto-cjk)

# from_conda PROGRAM PACKAGE=VERSION: prints the program's path, and installs it if there is none.
from_conda() {
  local folder=$build/tools/${2/=/-}
  command -v "$1" && return
  # The mark comes last, so an install that was cut short starts over.
  if [[ ! -f $folder/installed ]]; then
    command -v micromamba >/dev/null ||
      fail "this needs $1 (${2/=/ }) on the PATH, or micromamba to install it from conda-forge"
    say "installing $2 from conda-forge into $folder"
    rm -rf "$folder"
    micromamba create --yes --quiet --prefix "$folder" --override-channels --channel conda-forge \
      "$2" >&2 || fail "could not install $2"
    touch "$folder/installed"
  fi
  echo "$folder/bin/$1"
}

# compile_wasm TARGET
compile_wasm() {
  local emcc
  need "${web_packages[@]}"
  emcc=$(from_conda emcc emscripten=4.0.9)
  # Emscripten's own Python and Node stay out of the other tasks' sight.
  (
    export PATH=${emcc%/*}:$PATH EMCC_CORES=$jobs
    [[ $(emcc -dumpversion) =~ ^([4-9]|[1-9][0-9])\. ]] || fail "$emcc is older than Emscripten 4"
    local root_of_emscripten
    root_of_emscripten=$(em-config EMSCRIPTEN_ROOT)
    configure "$build/wasm" -DCAROM_IO=OFF -DCAROM_SCENE_FILE=ON -DCAROM_INSTALL=OFF \
      -DCAROM_HOST_HEADERS="${CAROM_HOST_HEADERS:-/usr/include}" -DCAROM_WEB_DIR="$build/web" \
      -DCMAKE_CXX_FLAGS=-fwasm-exceptions --no-warn-unused-cli \
      -DCMAKE_TOOLCHAIN_FILE="$root_of_emscripten/cmake/Modules/Platform/Emscripten.cmake"
    compile "$build/wasm" "$1"
    collect_licenses "$build/web/licenses" "${text_packages[@]}"
    cp "$root_of_emscripten/LICENSE" "$build/web/licenses/emscripten.txt"
    cp "$root_of_emscripten/system/lib/libc/musl/COPYRIGHT" "$build/web/licenses/musl.txt"
  )
}

task_web() {
  compile_wasm all
  say "the site is in $build/web; to see it: python3 -m http.server -b 127.0.0.1 -d $build/web"
}

lint_scripts() {
  local biome project
  biome=$(from_conda biome biome=2.4.10)
  "$biome" check --error-on-warnings .
  while IFS= read -r project; do
    tsc --project "$project" --strict --noEmit
  done < <(git ls-files --cached --others --exclude-standard '*tsconfig.json')
}

# task_web_test [UNITTEST OPTIONS]
task_web_test() {
  need "${web_packages[@]}" "${web_test_packages[@]}"
  cd "$root"
  lint_scripts
  compile_wasm all
  compile_wasm golden
  build_command
  node --test --test-reporter=spec tests/web/*.test.mjs
  # Debian's own Python, since Selenium is installed for that one.
  /usr/bin/python3 -B -m unittest discover --start-directory tests/web "$@"
}
