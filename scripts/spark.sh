# Sourced by the launcher for --engine spark. Fetches Spark the first time, and sets $spark_runtime,
# which is our jar, and $spark_jars, which is a folder of Spark's.

prepare_spark() {
  if [[ -e $root/pom.xml ]]; then build_spark; else fetch_spark; fi
}

announce_spark() {
  [[ -d $spark_jars ]] || echo "fan: fetching Apache Spark (230 MB), this once" >&2
}

build_spark() {
  local folder=$root/spark-runtime/$build_folder
  spark_runtime=$folder/spark-runtime.jar
  spark_jars=$folder/jars
  [[ $folder/built -nt $app/built ]] && return
  lock
  if [[ ! $folder/built -nt $app/built ]]; then
    announce_spark
    rm -rf "$spark_jars"
    if ! (cd "$root" && maven --quiet package -Pspark -pl spark-runtime -am -DskipChecks \
      -Dmaven.test.skip "-Dbuild.folder=$build_folder") >"$build/log" 2>&1 </dev/null; then
      cat "$build/log" >&2
      die "Spark could not be fetched, or spark-runtime not built."
    fi
    touch "$folder/built"
  fi
  rm -f "$build/lock"
  trap - EXIT
}

# An installed archive has no project to build, so it writes one that only names Spark.
fetch_spark() {
  local version draft
  version=$(<"$app/spark-version")
  spark_runtime=$app/spark-runtime.jar
  spark_jars=${XDG_DATA_HOME:-$HOME/.local/share}/fan/spark-$version/jars
  [[ -d $spark_jars ]] && return
  announce_spark
  mkdir -p "${spark_jars%/*}"
  draft=$(mktemp -d "${spark_jars%/*}/draft.XXXXXX")
  cat >"$draft/pom.xml" <<POM
<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>fan</groupId><artifactId>spark</artifactId><version>$version</version>
  <dependencies>
    <dependency>
      <groupId>org.apache.spark</groupId><artifactId>spark-core_2.13</artifactId><version>$version</version>
    </dependency>
  </dependencies>
</project>
POM
  if (cd "$draft" && maven --quiet org.apache.maven.plugins:maven-dependency-plugin:3.11.0:copy-dependencies \
    -DoutputDirectory=jars) >"$draft/log" 2>&1 </dev/null; then
    [[ -d $spark_jars ]] || mv "$draft/jars" "$spark_jars"
  else
    cat "$draft/log" >&2
  fi
  rm -rf "$draft"
  [[ -d $spark_jars ]] || die "Spark could not be fetched."
}
