package example;

import com.mongodb.client.MongoCollection;
import io.sourcetck.ability.Changes;
import io.sourcetck.store.StoreFixture;
import java.util.List;
import org.bson.Document;

/** The updates and deletes that no batch writer makes. */
record Documents(StoreFixture store) implements Changes {
  static MongoCollection<Document> of(StoreFixture store) {
    return Server.collection(store.fill("{name}"));
  }

  public Delivery delivery() {
    return Delivery.LATEST_STATE;
  }

  /** The record may have gone with its collection. */
  public void update(long id, long newId) throws Exception {
    Document change = new Document("$set", store.newVersion(id, newId));
    if (of(store).updateOne(new Document("id", id), change).getMatchedCount() == 0) {
      store.append(List.of(newId));
    }
  }

  public void delete(long id) {
    of(store).deleteOne(new Document("id", id));
  }
}
