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

# take_libraries TREE LICENCES FILE...: copies the files, which are relative to the environment, and every library that
# they or TREE/bin need. All then look only in TREE/lib.
take_libraries() {
  local tree=$1 licences=$2 file record taken
  shift 2
  taken=$({
    printf '%s\n' "$@"
    (cd "$GAZEMAP_ENV" && ldd "$tree"/bin/* "$@" 2>/dev/null || true) | sed -n 's/.* => \(.*\) (0x.*/\1/p' |
      xargs -d '\n' realpath --no-symlinks --relative-base="$GAZEMAP_ENV" | grep -v '^/'
  } | sort -u)
  (cd "$GAZEMAP_ENV" && xargs -d '\n' cp --dereference --parents --target-directory="$tree" <<<"$taken")

  while IFS= read -r -d '' file; do
    "$GAZEMAP_ENV"/bin/*-conda-*-strip --strip-unneeded "$file"
    "$GAZEMAP_ENV/bin/patchelf" --force-rpath --set-rpath "\$ORIGIN/$(realpath --relative-to="$(dirname "$file")" "$tree/lib")" "$file"
  done < <(find "$tree/bin" "$tree/lib" -type f \( -path "$tree/bin/*" -o -name '*.so*' \) -print0)

  mkdir -p "$licences"
  (cd "$GAZEMAP_ENV" && xargs -d '\n' realpath --relative-to=. <<<"$taken" | sed 's/.*/"&"/' | grep -lFf - "$GAZEMAP_ENV"/conda-meta/*.json) |
    while IFS= read -r record; do copy_licence "$licences" "$record"; done
}
