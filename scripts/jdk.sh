# Sourced by the other scripts: finds a JDK 25 and Maven.

die() {
  echo "fan: error: $*" >&2
  exit 1
}

is_jdk_25() {
  [[ -x $1/bin/javac && -r $1/release && $(<"$1/release") == *JAVA_VERSION=\"25[.\"-]* ]]
}

# Exports JAVA_HOME. Where no JDK 25 is installed, fetches conda-forge's if there is a client.
find_jdk() {
  local own=${XDG_DATA_HOME:-${HOME:-}/.local/share}/fan/jdk folder client
  for folder in "${JAVA_HOME:-}" /usr/lib/jvm/* /usr/java/* /opt/* /opt/java/* \
    /Library/Java/JavaVirtualMachines/*/Contents/Home \
    /opt/homebrew/opt/openjdk*/libexec/openjdk.jdk/Contents/Home \
    "${HOME:-}"/.sdkman/candidates/java/* "${HOME:-}"/.jdks/* "$own/lib/jvm"; do
    if is_jdk_25 "$folder"; then
      export JAVA_HOME=$folder
      return
    fi
  done
  if client=$(command -v micromamba || command -v conda); then
    echo "fan: installing a JDK 25 from conda-forge in $own" >&2
    "$client" create --yes --quiet --prefix "$own" --override-channels --channel conda-forge \
      openjdk=25 >&2 </dev/null || true
  fi
  is_jdk_25 "$own/lib/jvm" || die "no JDK 25 was found; install one and set JAVA_HOME to its folder."
  export JAVA_HOME=$own/lib/jvm
}

maven() {
  command -v mvn >/dev/null || die "building needs Maven 3.10 or later; install it and put mvn on the PATH."
  # Maven's own libraries would draw warnings from a JDK 25.
  MAVEN_OPTS="--enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow \
    -XX:TieredStopAtLevel=1 -XX:+UseSerialGC ${MAVEN_OPTS:-}" \
    mvn --batch-mode --no-transfer-progress "$@"
}
