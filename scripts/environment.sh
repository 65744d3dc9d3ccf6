# Sourced by ./run: creates the conda-forge environment when needed, and enters it.

# Outside the checkout, so that every clone shares it. Each version of environment.yml gets its own.
cache=${BLOBSCOPE_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/blobscope}
prefix=$cache/env-$(sed -E 's/ *#.*//; /^$/d' "$root/environment.yml" | sha256sum | cut -c1-10)

micromamba_release=2.9.0-0
micromamba_sha256=366cd9cd8be14df1ab8ed50352a82111082a36686b2d389fdb79a92c3fafb3e3

fetch_micromamba() {
  local target=$cache/micromamba-$micromamba_release
  local url=https://github.com/mamba-org/micromamba-releases/releases/download/$micromamba_release/micromamba-linux-64
  if [[ ! -x $target ]]; then
    say "fetching micromamba $micromamba_release"
    if command -v curl >/dev/null; then
      curl --fail --location --silent --show-error --output "$target.part" "$url"
    else
      wget --quiet --output-document "$target.part" "$url"
    fi || fail "could not fetch $url: check the network, or install micromamba, mamba or conda"
    sha256sum --check --status <<<"$micromamba_sha256  $target.part" ||
      fail "the download from $url does not have the expected checksum"
    chmod +x "$target.part"
    mv "$target.part" "$target"
  fi
  echo "$target"
}

create_environment() {
  [[ $(uname -sm) == "Linux x86_64" ]] || fail "needs Linux on x86-64, and this is $(uname -sm)"
  local tool
  tool=$(command -v micromamba || command -v mamba || command -v conda || fetch_micromamba)
  say "creating the environment in $prefix with ${tool##*/} (once; it takes some minutes)"
  # An interrupted attempt starts over from the packages that it had already downloaded.
  rm -rf "$prefix"
  CONDA_ALWAYS_YES=true MAMBA_ALWAYS_YES=true \
    "$tool" env create --prefix "$prefix" --file "$root/environment.yml" >&2 ||
    fail "could not create the environment; run this again to resume"
  touch "$prefix/ready"
}

enter_environment() {
  if [[ ! -e $prefix/ready ]]; then
    mkdir -p "$cache"
    (
      flock 9
      [[ -e $prefix/ready ]] || create_environment
    ) 9>"$cache/lock"
  fi
  export CONDA_PREFIX=$prefix PATH=$prefix/bin:$PATH
  export CXX=$prefix/bin/g++ CC=$prefix/bin/gcc CUDACXX=$prefix/bin/nvcc CUDAHOSTCXX=$prefix/bin/g++
  export CCACHE_DIR=$cache/ccache CCACHE_BASEDIR=$root CCACHE_NOHASHDIR=1
  # Without these, ccache skips whatever uses a precompiled header.
  export CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
}
