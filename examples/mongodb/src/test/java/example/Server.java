package example;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.bson.BsonTimestamp;
import org.bson.Document;

/** The server that {@code with-server} has started, as a replica set of one node. */
final class Server {
  static final String URL =
      Objects.requireNonNull(
          System.getenv("EXAMPLE_MONGODB_URL"), "Run this as: ./with-server mvn test");
  static final MongoClient CLIENT = MongoClients.create(URL);

  static {
    MongoDatabase admin = CLIENT.getDatabase("admin");
    if (!admin.runCommand(new Document("hello", 1)).containsKey("setName")) {
      admin.runCommand(new Document("replSetInitiate", new Document()));
    }
    while (!admin.runCommand(new Document("hello", 1)).getBoolean("isWritablePrimary")) {
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(50));
    }
  }

  private Server() {}

  /** Readies the server for a program that knows only its URL. */
  public static void main(String[] arguments) {
    CLIENT.close();
  }

  static MongoCollection<Document> collection(String name) {
    return CLIENT.getDatabase("example").getCollection(name);
  }

  /** The cluster time at which the document with this id was inserted. */
  static BsonTimestamp timeOfInsert(String collection, long id) {
    Document insert = new Document("ns", "example." + collection).append("o.id", id);
    return CLIENT
        .getDatabase("local")
        .getCollection("oplog.rs")
        .find(insert)
        .first()
        .get("ts", BsonTimestamp.class);
  }
}
