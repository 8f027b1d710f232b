# The Python package. Part of ./dev.

# The wheel is built from the sdist, which shows that the sdist is whole.
task_wheel() {
  need "${build_packages[@]}" "${python_packages[@]}"
  local tools=$build/wheel-tools
  python_tools "$tools" "$root/tools/wheel-requirements.txt"
  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch"' EXIT
  collect_licenses "$scratch/licenses" "${library_packages[@]}"
  cp /usr/share/common-licenses/Apache-2.0 "$scratch/licenses" # Highway's file only refers to it
  # With the build inside the unpacked sdist and paths taken from there, ccache knows the sources.
  TMPDIR=$scratch CCACHE_BASEDIR=$scratch CCACHE_NOHASHDIR=1 SKBUILD_BUILD_DIR=build \
    CMAKE_BUILD_PARALLEL_LEVEL=$jobs \
    CMAKE_ARGS="-DCAROM_WERROR=${CAROM_WERROR:-OFF} -DCAROM_BUNDLED_LICENSES=$scratch/licenses" \
    "$tools/bin/python" -m build --outdir "$scratch" "$root" >&2
  rm -rf "$build/dist"
  PATH=$tools/bin:$PATH auditwheel repair --wheel-dir "$build/dist" "$scratch"/*.whl
  mv "$scratch"/*.tar.gz "$build/dist"
  ls "$build"/dist/*
}

# Installs that wheel as a user would, far from the checkout.
task_python() {
  task_wheel
  cd "$scratch"
  python3 -m venv venv
  venv/bin/pip install --quiet --disable-pip-version-check --no-compile "$build"/dist/*.whl \
    -r "$root/tests/python/requirements.txt" >&2
  venv/bin/pytest --quiet -p no:cacheprovider "$root/tests/python" "$@"
}
