# shellcheck shell=bash
# For the scripts that take programs out of the environment in $GAZEMAP_ENV.

# Copies a package's licence texts into $1. Fails for one that is only under the GPL.
copy_licence() {
  local folder=$1 record=$2 name licence texts
  field() { sed -n "s/^ *\"$1\": \"\(.*\)\",\?$/\1/p" "$record" | head -n 1; }
  name=$(field name)
  licence=$(field license)
  if [[ $licence =~ (^|[^L])GPL && $licence != *" OR "* && $licence != *GCC-exception* ]]; then
    echo "$name is under the GPL ($licence)" >&2
    return 1
  fi
  echo "$name $(field version): $licence" >>"$folder/packages.txt"
  texts=$(field extracted_package_dir)/info/licenses
  if [[ -d $texts ]]; then cp -rT "$texts" "$folder/$name"; fi
}

# Fails if the programs of the tree $1, or the files after it, load anything from outside it but the C library.
require_self_contained() {
  local tree=$1 outside
  shift
  outside=$({ ldd "$tree"/bin/* "$@" 2>/dev/null || true; } | grep -F ' => ' | grep -vF "=> $tree/" |
    grep -vE '^\s*lib(c|m|mvec|dl|rt|pthread|resolv|util)\.so' || true)
  [[ -z $outside ]] || { echo "not self-contained:"$'\n'"$outside" >&2 && return 1; }
}

# take_libraries TREE LICENCES FILE...: copies the files, which are relative to the environment, and every library that
# they or TREE/bin need. All then look only in TREE/lib.
take_libraries() {
  local tree=$1 licences=$2 file name other record taken
  shift 2
  taken=$({
    printf '%s\n' "$@"
    (cd "$GAZEMAP_ENV" && ldd "$tree"/bin/* "$@" 2>/dev/null || true) | sed -n 's/.* => \(.*\) (0x.*/\1/p' |
      xargs -d '\n' realpath --no-symlinks --relative-base="$GAZEMAP_ENV" | grep -v '^/'
  } | sort -u | grep .)
  (cd "$GAZEMAP_ENV" && xargs -d '\n' cp --dereference --parents --target-directory="$tree" <<<"$taken")
  find "$tree/lib" -mindepth 2 -name '*.so*' -not -path "$tree/lib/qt6/*" -exec mv -t "$tree/lib" {} +
  find "$tree/lib" -empty -delete

  while IFS= read -r -d '' file; do
    "$GAZEMAP_ENV"/bin/*-conda-*-strip --strip-unneeded "$file"
    "$GAZEMAP_ENV/bin/patchelf" --force-rpath --set-rpath "\$ORIGIN/$(realpath --relative-to="$(dirname "$file")" "$tree/lib")" "$file"
    # ldd lists a library under only one of its names.
    for name in $("$GAZEMAP_ENV/bin/patchelf" --print-needed "$file"); do
      [[ ! -e $tree/lib/$name && -e $GAZEMAP_ENV/lib/$name ]] || continue
      for other in $taken; do
        if [[ $GAZEMAP_ENV/$other -ef $GAZEMAP_ENV/lib/$name ]]; then ln -sf "${other##*/}" "$tree/lib/$name"; fi
      done
    done
  done < <(find "$tree/bin" "$tree/lib" -type f \( -path "$tree/bin/*" -o -name '*.so*' \) -print0)
  require_self_contained "$tree" "${@/#/$tree/}"

  mkdir -p "$licences"
  (cd "$GAZEMAP_ENV" && xargs -d '\n' realpath --relative-to=. <<<"$taken" | sed 's/.*/"&"/' | grep -lFf - "$GAZEMAP_ENV"/conda-meta/*.json) |
    while IFS= read -r record; do copy_licence "$licences" "$record"; done
}
