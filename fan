#!/usr/bin/env bash
# The fan command. In a checkout it first builds, if the sources are newer than the last build.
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

# Under the C locale a JVM cannot read arguments or file names outside ASCII.
[[ ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} =~ ^(C|POSIX)$ ]] && export LC_ALL=C.UTF-8

use=commands
[[ ${1:-gui} == gui && ( $OSTYPE != linux* || -n ${DISPLAY:-}${WAYLAND_DISPLAY:-} ) ]] && use=window

if [[ -e $root/pom.xml ]]; then
  source "$root/scripts/build.sh"
  prepare $use
else
  app=$root/app
fi

options=("@$root/scripts/jvm.options")
[[ -s $app/$use.aot ]] && options+=("-XX:AOTCache=$app/$use.aot")
# These end before the optimising compiler could repay its work.
[[ ${1:-} =~ ^(check|fmt)$ ]] && options+=(-XX:TieredStopAtLevel=1)
[[ -t 1 ]] && options+=(-Dfan.outputOnTerminal=true)
[[ -t 2 ]] && options+=(-Dfan.errorsOnTerminal=true)
main=(-jar "$app/fan.jar")
[[ -n ${FAN_MAIN:-} ]] && main=(-cp "$app/fan.jar" "$FAN_MAIN")
if [[ " $* " =~ \ --engine[\ =][Ss][Pp][Aa][Rr][Kk]\  || ${FAN_MAIN:-} == fan.spark.* ]]; then
  source "$root/scripts/spark.sh"
  prepare_spark
  main=("@$root/scripts/spark.options" -cp "$app/fan.jar:$spark_runtime:$spark_jars/*" "${FAN_MAIN:-fan.cli.Main}")
fi
# shellcheck disable=SC2086 # FAN_JAVA_OPTS holds several words.
exec "$JAVA_HOME/bin/java" "${options[@]}" ${FAN_JAVA_OPTS:-} "${main[@]}" "$@"
