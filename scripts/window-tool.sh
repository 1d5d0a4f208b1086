# Sourced by the scripts that drive the window on an empty virtual display.

root=$(cd -P "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
source "$root/scripts/jdk.sh"
source "$root/scripts/build.sh"
find_jdk
command -v xvfb-run >/dev/null || die "this needs Xvfb; on Debian, install xvfb and xauth."
prepare window

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Runs a class of the window's test sources against the built product.
window_tool() {
  local class=$1 sources=$root/workbench-ui/src/test/java
  shift
  "$JAVA_HOME/bin/javac" -nowarn -cp "$app/fan.jar" -sourcepath "$sources" -d "$scratch/classes" \
    "$sources/fan/ui/$class.java"
  XDG_STATE_HOME=$scratch xvfb-run --auto-servernum --server-args='-screen 0 1280x720x24' \
    "$JAVA_HOME/bin/java" "@$root/scripts/jvm.options" "${window_options[@]}" \
    --enable-native-access=ALL-UNNAMED -cp "$app/fan.jar:$scratch/classes" "fan.ui.$class" "$@"
}
