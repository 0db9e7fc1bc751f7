package io.sourcetck.store;

import io.sourcetck.FixtureContext;
import io.sourcetck.Settings;
import io.sourcetck.SourceSubject;
import io.sourcetck.ability.Changes;
import io.sourcetck.internal.stores.OwnParts;
import io.sourcetck.internal.stores.ReadyFixture;
import io.sourcetck.internal.stores.SpecCheck;
import io.sourcetck.internal.stores.StoreSpec;
import io.sourcetck.internal.stores.StoreSpec.Kind;
import io.sourcetck.internal.stores.StoreSpec.Part;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * A subject on a store that the kit makes, feeds and removes by itself. Immutable: every method
 * returns a changed copy.
 *
 * <p>In every text, {@code {name}} and {@code {dir}} stand for a fixture's own name and folder,
 * {@code {table}} for its table and {@code {url}} for the store's address. {@code {created}} is the
 * second in which the fixture was made, in ISO 8601, and {@code {now}} the epoch millisecond at
 * which the text is used.
 */
public final class ReadyStore implements SourceSubject {
  private final StoreSpec spec;
  private final OwnParts parts;
  private final Settings settings;

  private ReadyStore(StoreSpec spec, OwnParts parts, Settings settings) {
    this.spec = spec;
    this.parts = parts;
    this.settings = settings;
  }

  private static ReadyStore of(Kind kind, String format) {
    StoreSpec spec = new StoreSpec(kind, format, Map.of());
    return new ReadyStore(spec, OwnParts.NONE, Settings.defaults().withName(spec.shortName()));
  }

  /** Appends through Spark's batch writer for the stream's format, under the stream's options. */
  public static ReadyStore writer(String format) {
    return of(Kind.WRITER, format);
  }

  /** Creates a table of this format, and changes it through Spark SQL. */
  public static ReadyStore table(String format) {
    return of(Kind.TABLE, format);
  }

  /**
   * Creates a table at this JDBC URL, whose driver is on the class path, for a stream of this
   * format.
   */
  public static ReadyStore jdbc(String url, String format) {
    return of(Kind.JDBC, format).with(Part.URL, "", url);
  }

  /**
   * Creates a topic on these Kafka servers, for a stream of this format. It needs {@code
   * kafka-clients}.
   */
  public static ReadyStore kafka(String servers, String format) {
    return of(Kind.KAFKA, format).with(Part.URL, "", servers);
  }

  /** Adds an option to the stream. */
  public ReadyStore withOption(String key, String value) {
    return with(Part.OPTION, key, value);
  }

  /**
   * Adds an option of the batch writer, a property of the table or the JDBC connection, or a
   * setting of the topic or its clients.
   */
  public ReadyStore withWriteOption(String key, String value) {
    return with(Part.WRITE_OPTION, key, value);
  }

  /**
   * Sets a Spark property while a fixture lives, such as a catalog of its own. The key holds {@code
   * {name}}.
   */
  public ReadyStore withSessionSetting(String key, String value) {
    return with(Part.SESSION_SETTING, key, value);
  }

  /** Names the table. The default is {@code {name}}. */
  public ReadyStore withTable(String table) {
    return with(Part.TABLE, "", table);
  }

  /** Replaces the kit's columns by these, as in {@code "id BIGINT, body STRING NOT NULL"}. */
  public ReadyStore withSchema(String columns) {
    return with(Part.SCHEMA, "", columns);
  }

  /**
   * Says where a row of the stream has its id: in a column, or as a Spark SQL expression. The id is
   * written to the column of that name, or else to the first.
   */
  public ReadyStore withId(String columnOrExpression) {
    return with(Part.ID, "", columnOrExpression);
  }

  /** Says what the stream promises of a record that is updated or deleted. */
  public ReadyStore withDelivery(Changes.Delivery delivery) {
    return with(Part.DELIVERY, "", delivery.name());
  }

  /** Gives the Spark SQL condition under which a row is a delete or a pre-image. */
  public ReadyStore withRetractions(String condition) {
    return with(Part.RETRACTIONS, "", condition);
  }

  /** Says whether a new stream skips the records that the store already holds. */
  public ReadyStore withStartAtLatest(boolean latest) {
    return with(Part.LATEST, "", "" + latest);
  }

  /**
   * Adds an option that lets a stream begin at the record {@code {id}}, or at Kafka's {@code
   * {offsets}}.
   */
  public ReadyStore withStartOption(String key, String value) {
    return with(Part.START_OPTION, key, value);
  }

  /**
   * Says whether the stream is set up to skip records that expired unread. A folder and a JDBC
   * table are assumed to be.
   */
  public ReadyStore withToleratedLoss(boolean tolerated) {
    return with(Part.TOLERATED_LOSS, "", "" + tolerated);
  }

  /**
   * Gives the SQL for {@code create}, {@code update}, {@code delete}, {@code compact}, {@code
   * expire} or {@code drop}.
   */
  public ReadyStore withStatement(String purpose, String statement) {
    return with(Part.STATEMENT, purpose.toLowerCase(Locale.ROOT), statement);
  }

  /** Adds a statement that must change nothing for a reader, such as a vacuum. */
  public ReadyStore withOperation(String name, String statement) {
    return with(Part.OPERATION, name, statement);
  }

  /**
   * Adds an interface of {@code io.sourcetck.ability} to each fixture, or replaces the store's own.
   */
  public <A> ReadyStore with(Class<A> ability, Function<StoreFixture, ? extends A> make) {
    return new ReadyStore(spec, parts.with(ability, make.andThen(Optional::of)), settings);
  }

  /** Takes an ability away from each fixture. */
  public ReadyStore without(Class<?> ability) {
    return new ReadyStore(spec, parts.with(ability, any -> Optional.empty()), settings);
  }

  /**
   * Removes what a batch writer has made outside {@code {dir}}, which the store cannot do by
   * itself.
   */
  public ReadyStore withRemoval(StoreFixture.Action removal) {
    return new ReadyStore(spec, new OwnParts(parts.abilities(), removal), settings);
  }

  /** Changes the settings under which this store runs as a subject of its own. */
  public ReadyStore withSettings(UnaryOperator<Settings> change) {
    return new ReadyStore(spec, parts, change.apply(settings));
  }

  @Override
  public Settings settings() {
    return settings;
  }

  /**
   * Checks that the options and statements fit together, and aim at nothing but the store's own
   * data.
   *
   * @throws IllegalArgumentException if they do not
   */
  public void validate() {
    SpecCheck.require(spec);
  }

  @Override
  public StoreFixture newFixture(FixtureContext context) {
    return ReadyFixture.open(spec, parts, context);
  }

  private ReadyStore with(Part part, String key, String value) {
    return new ReadyStore(spec.with(part, key, value), parts, settings);
  }
}
