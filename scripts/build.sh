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

# Records the classes that `commands` or the `window` load, in a folder with fan.jar in it. The JVM
# loads all of a record at once, so each has its own. An empty record only makes the start slower.
record_start_up() {
  local folder=$1 use=$2 scratch
  scratch=$(mktemp -d)
  XDG_CACHE_HOME=$scratch "$JAVA_HOME/bin/java" "@$root/scripts/jvm.options" \
    "-XX:AOTCacheOutput=$folder/$use.new" \
    -cp "$folder/fan.jar" fan.cli.Rehearsal "$use" "$scratch" >>"$build/log" 2>&1 || true
  touch "$folder/$use.new"
  mv "$folder/$use.new" "$folder/$use.aot"
  rm -rf "$scratch" "$folder/$use.new.config"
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
  "$JAVA_HOME/bin/java" -cp "$app/fan.jar" fan.cli.Restamp "$app"/lib/picocli-*.jar
  mv "$build/started" "$app/built"
}

is_recorded() {
  [[ -e $app/$1.aot || ${FAN_AOT:-on} == off ]]
}

# Takes `commands` or `window`.
prepare() {
  is_built && is_recorded "$1" && return
  mkdir -p "$build"
  lock
  is_built || rebuild </dev/null
  is_recorded "$1" || record_start_up "$app" "$1" </dev/null
  rm -f "$build/lock"
  trap - EXIT
}
