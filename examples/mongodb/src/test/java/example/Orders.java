package example;

import com.mongodb.client.MongoCollection;
import java.util.Map;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.DataStreamReader;
import org.bson.BsonTimestamp;
import org.bson.Document;

/** A collection for the plain queries, and the stream of its full documents. */
final class Orders {
  final MongoCollection<Document> collection;

  Orders(String name) {
    collection = Server.collection(name);
  }

  void insert(Document order) {
    collection.insertOne(order);
  }

  static Map<String, String> startingAt(BsonTimestamp time) {
    return Map.of(
        "change.stream.startup.mode",
        "timestamp",
        "change.stream.startup.mode.timestamp.start.at.operation.time",
        "{\"$timestamp\": {\"t\": %s, \"i\": %s}}".formatted(time.getTime(), time.getInc()));
  }

  /** Without further options it starts at the end of the collection. */
  DataStreamReader stream(SparkSession spark) {
    return spark
        .readStream()
        .format("mongodb")
        .schema("id LONG")
        .option("connection.uri", Server.URL)
        .option("database", "example")
        .option("collection", collection.getNamespace().getCollectionName())
        .option("change.stream.publish.full.document.only", true);
  }
}
