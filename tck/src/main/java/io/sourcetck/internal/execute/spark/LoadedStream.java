package io.sourcetck.internal.execute.spark;

import static java.util.Objects.requireNonNull;

import io.sourcetck.SourceApi;
import io.sourcetck.internal.execute.guard.RunProblem;
import io.sourcetck.internal.execute.spark.StreamAddress.Kind;
import io.sourcetck.internal.trace.Transcript;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.SubqueryAlias;
import org.apache.spark.sql.catalyst.streaming.StreamingRelationV2;
import org.apache.spark.sql.catalyst.util.CaseInsensitiveMap;
import org.apache.spark.sql.catalyst.util.QuotingUtils;
import org.apache.spark.sql.connector.catalog.SupportsMetadataColumns;
import org.apache.spark.sql.connector.catalog.SupportsRead;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.catalog.TableProvider;
import org.apache.spark.sql.execution.datasources.DataSource;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * The result of {@code readStream()...load()}, taken apart so that the kit can act as the engine.
 */
public final class LoadedStream {
  private static final String V2_DISABLED = "spark.sql.streaming.disabledV2MicroBatchReaders";

  private final SparkSession session;
  private final Dataset<Row> frame;
  private final @Nullable StreamingRelationV2 v2;
  private final @Nullable DataSource v1;
  private final @Nullable String name;
  private final @Nullable Changelog changelog;
  private boolean selectsMetadata;

  /** Picks the API as Spark would, unless told which. */
  public LoadedStream(SparkSession spark, Dataset<Row> frame, SourceApi api) {
    this.session = spark;
    this.frame = frame;
    LogicalPlan leaf = leafOf(frame);
    StreamingRelationV2 relation = leaf instanceof StreamingRelationV2 found ? found : null;
    boolean hasFallback = relation != null && relation.v1Relation().isDefined();
    this.v1 =
        SparkVersions.dataSourceOf(hasFallback ? requireNonNull(relation).v1Relation().get() : leaf)
            .orElse(null);
    if (v1 == null && relation == null) {
      throw notBare(leaf);
    }
    this.name = SparkVersions.nameOf(leaf).orElse(null);
    this.changelog =
        changelogBehind(leaf).map(own -> new Changelog(own, spark, frame.schema())).orElse(null);
    if (api == SourceApi.V1 && relation != null && relation.source().isDefined()) {
      spark.conf().set(V2_DISABLED, providerName(relation)); // So that real queries use V1 too.
    }
    this.v2 =
        api != SourceApi.V1 && relation != null && runsAsV2(spark, relation) ? relation : null;
    if (v2 == null && (v1 == null || api == SourceApi.V2)) {
      throw RunProblem.setup(
          "The stream has no "
              + (api == SourceApi.V1 ? "V1 Source" : "V2 MicroBatchStream")
              + ": check the format and Settings.withApi.");
    }
  }

  private static RunProblem notBare(LogicalPlan plan) {
    String problem = "The fixture's readStream() ends in a " + plan.nodeName();
    return RunProblem.fixture(
        plan.exists(node -> changelogBehind(node).isPresent())
            ? problem
                + ": return the bare result of changes(), with the option deduplicationMode=none and without computeUpdates, so that Spark adds no operator either."
            : problem + ": return the bare result of load(), with no operator after it.");
  }

  private static Optional<Object> changelogBehind(LogicalPlan node) {
    return node instanceof StreamingRelationV2 relation
        ? SparkVersions.changelogOf(relation.table())
        : Optional.empty();
  }

  private static LogicalPlan leafOf(Dataset<Row> frame) {
    if (!frame.isStreaming()) {
      throw RunProblem.fixture(
          "The fixture's readStream() returned a batch frame: use spark.readStream(), not"
              + " spark.read().");
    }
    LogicalPlan plan = frame.queryExecution().analyzed();
    while (plan instanceof SubqueryAlias alias) {
      plan = alias.child();
    }
    return plan;
  }

  private static boolean runsAsV2(SparkSession spark, StreamingRelationV2 relation) {
    List<String> disabled = List.of(spark.conf().get(V2_DISABLED).split(",", -1));
    return relation.table() instanceof SupportsRead
        && relation.table().capabilities().contains(TableCapability.MICRO_BATCH_READ)
        && !(relation.source().isDefined() && disabled.contains(providerName(relation)));
  }

  private static String providerName(StreamingRelationV2 relation) {
    return String.valueOf(relation.source().get().getClass().getCanonicalName());
  }

  /** The session that the stream was loaded with. */
  public SparkSession session() {
    return session;
  }

  public Dataset<Row> frame() {
    return frame;
  }

  public StructType schema() {
    return frame.schema();
  }

  public boolean isV2() {
    return v2 != null;
  }

  public boolean isPython() {
    return v2 != null && PythonStreams.isWrapper(v2.table().getClass());
  }

  /** The class behind a Python source. */
  public Optional<PythonStreams.Registration> registration() {
    return isPython()
        ? Optional.of(PythonStreams.Registration.of(session, address().format()))
        : Optional.empty();
  }

  public Optional<Changelog> changelog() {
    return Optional.ofNullable(changelog);
  }

  public boolean hasMetadataColumns() {
    return v2 != null && v2.table() instanceof SupportsMetadataColumns;
  }

  /** Later instances serve a query that selects them. The kit still judges the stream's columns. */
  public void selectMetadataColumns() {
    selectsMetadata = true;
  }

  /** Whether the same class serves the same columns through the same API. */
  public boolean isLike(LoadedStream other) {
    return describe().equals(other.describe());
  }

  /** Says what {@link #isLike} compares. */
  public String describe() {
    return "%s%s (%s) with the columns %s"
        .formatted(
            changelog == null ? "" : "the changelog ",
            connectorClass().getName(),
            isV2() ? "V2" : "V1",
            schema().catalogString());
  }

  /** The class of the table, the changelog or the V1 provider. */
  public Class<?> connectorClass() {
    if (changelog != null) {
      return changelog.connectorClass();
    }
    return v2 != null ? v2.table().getClass() : requireNonNull(v1).providingClass();
  }

  /**
   * Creates an instance, which the caller must stop. A name takes the place of the path's number.
   */
  public Driver open(Driver.Context context, String numberedPath) {
    String metadataPath =
        name == null
            ? numberedPath
            : numberedPath.substring(0, numberedPath.lastIndexOf('/') + 1) + name;
    context.calls().belongTo(connectorClass());
    return v2 != null
        ? V2Driver.open(context, v2, selectsMetadata, metadataPath)
        : V1Driver.open(context, requireNonNull(v1), schema(), metadataPath);
  }

  public StreamAddress address() {
    if (v1 != null) {
      return addressOf(v1);
    }
    StreamingRelationV2 relation = requireNonNull(v2);
    Map<String, String> options = relation.extraOptions().asCaseSensitiveMap();
    if (relation.source().isEmpty()
        && relation.catalog().isDefined()
        && relation.identifier().isDefined()) {
      String table =
          QuotingUtils.quoteIfNeeded(relation.catalog().get().name())
              + "."
              + relation.identifier().get();
      return new StreamAddress(
          table, changelog == null ? Kind.TABLE : Kind.CHANGES, options, null, name);
    }
    boolean takesSchema = relation.source().exists(TableProvider::supportsExternalMetadata);
    return new StreamAddress(
        relation.sourceName(), Kind.LOAD, options, takesSchema ? schema().json() : null, name);
  }

  /** For a program that has to load it again. */
  public Transcript.Loaded asLoaded() {
    StreamAddress address = address();
    return new Transcript.Loaded(
        address.kind() == Kind.LOAD ? "format" : address.kind() == Kind.TABLE ? "table" : "changes",
        address.format(),
        address.schemaJson() != null,
        BareSources.holds(address),
        leafOf(frame).getClass().getName(),
        session.conf().get(V2_DISABLED));
  }

  private StreamAddress addressOf(DataSource source) {
    Map<String, String> options =
        toJava(
            source.options() instanceof CaseInsensitiveMap<String> folded
                ? folded.originalMap()
                : source.options());
    if (source.catalogTable().isDefined()) {
      return new StreamAddress(
          source.catalogTable().get().qualifiedName(), Kind.TABLE, options, null, name);
    }
    scala.Option<StructType> schema = source.userSpecifiedSchema();
    return new StreamAddress(
        source.className(),
        Kind.LOAD,
        options,
        schema.isDefined() ? schema.get().json() : null,
        name);
  }

  /** Scala's own converters differ between 2.12 and 2.13. */
  static Map<String, String> toJava(scala.collection.immutable.Map<String, String> map) {
    Map<String, String> copy = new HashMap<>();
    for (scala.collection.Iterator<Tuple2<String, String>> entries = map.iterator();
        entries.hasNext(); ) {
      Tuple2<String, String> entry = entries.next();
      if (entry._2() != null) {
        copy.put(entry._1(), entry._2());
      }
    }
    return copy;
  }
}
