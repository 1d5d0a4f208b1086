# Sourced by the scripts that drive the window on an empty virtual display.

root=$(cd -P "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
source "$root/scripts/jdk.sh"
find_jdk
command -v xvfb-run >/dev/null || die "this needs Xvfb; on Debian, install xvfb and xauth."

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Runs a class of the window's test sources against the built product.
window_tool() {
  local class=$1 sources=$root/workbench-ui/src/test/java
  local app=$root/workbench-cli/target/launcher/app
  shift
  "$root/fan" --help >/dev/null
  "$JAVA_HOME/bin/javac" -nowarn -cp "$app/fan.jar" -sourcepath "$sources" -d "$scratch/classes" \
    "$sources/fan/ui/$class.java"
  XDG_STATE_HOME=$scratch xvfb-run --auto-servernum --server-args='-screen 0 1280x720x24' \
    "$JAVA_HOME/bin/java" "@$root/scripts/jvm.options" "-XX:AOTCache=$app/fan.aot" \
    --enable-native-access=ALL-UNNAMED ${window_options:-} \
    -cp "$app/fan.jar:$scratch/classes" "fan.ui.$class" "$@"
}
