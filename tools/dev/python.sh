# The Python package. Part of ./dev.

# Installs as a user would, from a repository, which here is a throwaway copy of the working tree.
test_python() {
  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch"' EXIT
  local git=(git --git-dir "$scratch/carom.git" --work-tree "$root" -C "$root")
  git init --quiet --bare "$scratch/carom.git"
  "${git[@]}" add --all
  "${git[@]}" -c user.name=dev -c user.email=dev@localhost -c commit.gpgsign=false \
    commit --quiet --no-verify --message "The working tree"

  cd "$scratch"
  python3 -m venv venv
  # With the build inside pip's copy and paths taken from there, ccache knows the sources again.
  TMPDIR=$scratch CCACHE_BASEDIR=$scratch CCACHE_NOHASHDIR=1 SKBUILD_BUILD_DIR=build \
    CMAKE_BUILD_PARALLEL_LEVEL=$jobs CMAKE_ARGS="-DCAROM_WERROR=${CAROM_WERROR:-OFF}" \
    venv/bin/pip install --quiet --disable-pip-version-check --no-compile \
    "git+file://$scratch/carom.git" -r "$root/tests/python/requirements.txt" >&2
  venv/bin/pytest --quiet -p no:cacheprovider "$root/tests/python" "$@"
}

task_python() {
  need "${build_packages[@]}" "${python_packages[@]}"
  test_python "$@"
}
