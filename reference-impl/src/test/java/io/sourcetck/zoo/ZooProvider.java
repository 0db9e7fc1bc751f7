package io.sourcetck.zoo;

import java.util.HashMap;
import java.util.Map;
import org.apache.spark.sql.SQLContext;
import org.apache.spark.sql.execution.streaming.Source;
import org.apache.spark.sql.sources.StreamSourceProvider;
import org.apache.spark.sql.types.StructType;
import scala.Option;
import scala.Tuple2;

/** Makes the V1 source that the option {@code specimen} names. */
public class ZooProvider implements StreamSourceProvider {

  @Override
  public Tuple2<String, StructType> sourceSchema(
      SQLContext context,
      Option<StructType> schema,
      String name,
      scala.collection.immutable.Map<String, String> options) {
    return new Tuple2<>("zoo", Specimen.named(toJava(options)).declaredSchema());
  }

  @Override
  public Source createSource(
      SQLContext context,
      String metadataPath,
      Option<StructType> schema,
      String name,
      scala.collection.immutable.Map<String, String> parameters) {
    Map<String, String> options = toJava(parameters);
    return (Source) Specimen.named(options).attach(context.sparkSession(), metadataPath, options);
  }

  private static Map<String, String> toJava(scala.collection.immutable.Map<String, String> map) {
    Map<String, String> copy = new HashMap<>();
    for (scala.collection.Iterator<Tuple2<String, String>> all = map.iterator(); all.hasNext(); ) {
      Tuple2<String, String> entry = all.next();
      copy.put(entry._1(), entry._2());
    }
    return copy;
  }
}
