#!/usr/bin/env bash
# Runs SparkPrimes on a local Spark with two executor processes: ./dev exec examples/spark/run.sh
# On a real cluster, give spark-submit the same class, with the packaged jar in --jars.
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
root=$(dirname "$(dirname "$here")")
jar=$root/build/jvm2spirv.jar

# Spark starts executors from the jars in its home.
export SPARK_HOME=$root/build/spark SPARK_SCALA_VERSION=2.13 SPARK_LOCAL_IP=127.0.0.1
path=$("$root/dev" classpath org.apache.spark:spark-core_2.13:4.0.5)
IFS=: read -ra jars <<<"$path"
rm -rf "$SPARK_HOME"
mkdir -p "$SPARK_HOME/jars"
touch "$SPARK_HOME/RELEASE"
ln -sf "${jars[@]}" "$SPARK_HOME/jars"

javac -proc:none --release 17 -cp "$jar:$path" -d "$SPARK_HOME/classes" "$here/SparkPrimes.java"
jar --create --file "$SPARK_HOME/primes.jar" -C "$SPARK_HOME/classes" .
exec java -cp "$path" org.apache.spark.deploy.SparkSubmit \
  --master 'local-cluster[2,1,1024]' --jars "$jar" --class SparkPrimes \
  --conf spark.ui.enabled=false --conf spark.log.level=WARN \
  --conf spark.scheduler.minRegisteredResourcesRatio=1 \
  --conf spark.scheduler.maxRegisteredResourcesWaitingTime=5min \
  --conf spark.executor.extraJavaOptions=-Djvm2spirv.fallback=never \
  "$SPARK_HOME/primes.jar" "$@"
