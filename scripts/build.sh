# Sourced by the launcher in a checkout: keeps the folder $app as new as the sources.

# The launcher builds apart from Maven's usual folder, so that it and the tests never disturb each other.
build_folder=target/launcher
build=$root/workbench-cli/$build_folder
app=$build/app

is_built() {
  [[ -e $app/built && -z $(find "$root"/pom.xml "$root"/*/pom.xml "$root"/*/src/main \
    "$root"/case-studies/programs "$root"/scripts/jvm.options -newer "$app/built" -print -quit) ]]
}

# The lock is a link that names its holder, so that one left by a killed build can be taken over.
lock() {
  local holder
  until ln -s $$ "$build/lock" 2>/dev/null; do
    [[ -w $build ]] || die "cannot build, because $build is not writable."
    if holder=$(readlink "$build/lock") && ! kill -0 "$holder" 2>/dev/null; then
      rm -f "$build/lock"
    fi
    sleep 0.2
  done
  trap 'rm -f "$build/lock"' EXIT
}

# Records the classes that typical commands load, for one java and one folder with fan.jar in it.
# Without the record fan only starts more slowly.
record_start_up() {
  local java=$1 folder=$2 scratch
  scratch=$(mktemp -d)
  XDG_CACHE_HOME=$scratch "$java" "@$root/scripts/jvm.options" "-XX:AOTCacheOutput=$folder/fan.aot" \
    -cp "$folder/fan.jar" fan.cli.Rehearsal "$scratch" >>"$build/log" 2>&1 || rm -f "$folder/fan.aot"
  rm -rf "$scratch" "$folder/fan.aot.config"
}

rebuild() {
  [[ -t 2 ]] && echo "fan: building; the first time takes a minute or two" >&2
  touch "$build/started"
  rm -rf "$app"
  if ! (cd "$root" && maven --quiet package -DskipChecks -Dmaven.test.skip \
    "-Dbuild.folder=$build_folder") >"$build/log" 2>&1; then
    cat "$build/log" >&2
    die "the build failed."
  fi
  [[ ${FAN_AOT:-on} == off ]] || record_start_up "$JAVA_HOME/bin/java" "$app"
  mv "$build/started" "$app/built"
}

if ! is_built; then
  mkdir -p "$build"
  lock
  is_built || rebuild </dev/null
  rm -f "$build/lock"
  trap - EXIT
fi
