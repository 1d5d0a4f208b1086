#!/usr/bin/env bash
# The fan command: builds when the sources are newer than the last build, then runs.
# FAN_JAVA_OPTS adds JVM options. FAN_AOT=off builds no start-up cache, for quicker rebuilds.
# FAN_MAIN runs another class of the build, such as a benchmark.
set -euo pipefail

self=${BASH_SOURCE[0]}
[[ $self == /* ]] || self=$PWD/$self
while [[ -L $self ]]; do
  target=$(readlink "$self")
  [[ $target == /* ]] && self=$target || self=${self%/*}/$target
done
root=$(cd -P "${self%/*}" && pwd)
source "$root/scripts/jdk.sh"
find_jdk

# The launcher builds apart from Maven's usual folder, so that it and the tests never disturb each other.
build_folder=target/launcher
build=$root/workbench-cli/$build_folder
app=$build/app

# Under the C locale a JVM cannot read arguments or file names outside ASCII.
[[ ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} =~ ^(C|POSIX)$ ]] && export LC_ALL=C.UTF-8

java=(
  "$JAVA_HOME/bin/java"
  # A heap that starts large and keeps its pages, so that a fresh array costs no page faults.
  -XX:+UseParallelGC -XX:InitialRAMPercentage=25 -XX:MaxRAMPercentage=80
  -Xss256m -XX:-UsePerfData
  -Xlog:disable -XX:-PrintWarnings --sun-misc-unsafe-memory-access=allow
)
[[ $OSTYPE == linux* ]] && java+=(-XX:+UseTransparentHugePages)

is_built() {
  [[ -e $app/built && -z $(find "$root"/pom.xml "$root"/*/pom.xml "$root"/*/src/main \
    "$root"/case-studies/programs -newer "$app/built" -print -quit) ]]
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

rebuild() {
  [[ -t 2 ]] && echo "fan: building; the first time takes a minute or two" >&2
  touch "$build/started"
  rm -rf "$app"
  if ! (cd "$root" && maven --quiet package -DskipChecks -Dmaven.test.skip \
    "-Dbuild.folder=$build_folder") >"$build/log" 2>&1; then
    cat "$build/log" >&2
    die "the build failed."
  fi
  if [[ ${FAN_AOT:-on} != off ]]; then
    # Records the classes that typical commands load. Without the record fan only starts more slowly.
    XDG_CACHE_HOME=$build/rehearsal "${java[@]}" "-XX:AOTCacheOutput=$app/fan.aot" \
      -cp "$app/fan.jar" fan.cli.Rehearsal "$build/rehearsal" >>"$build/log" 2>&1 || rm -f "$app/fan.aot"
    rm -rf "$build/rehearsal"
  fi
  mv "$build/started" "$app/built"
}

if ! is_built; then
  mkdir -p "$build"
  lock
  is_built || rebuild </dev/null
  rm -f "$build/lock"
  trap - EXIT
fi

[[ -e $app/fan.aot ]] && java+=("-XX:AOTCache=$app/fan.aot")
main=(-jar "$app/fan.jar")
[[ -n ${FAN_MAIN:-} ]] && main=(-cp "$app/fan.jar" "$FAN_MAIN")
# shellcheck disable=SC2086 # FAN_JAVA_OPTS holds several words.
exec "${java[@]}" ${FAN_JAVA_OPTS:-} "${main[@]}" "$@"
