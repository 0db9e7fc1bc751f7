package io.sourcetck.internal.stores;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import io.sourcetck.FixtureContext;
import io.sourcetck.ability.Changes;
import io.sourcetck.ability.ConcurrentAppends;
import io.sourcetck.ability.ExpectedValues;
import io.sourcetck.ability.ExplicitStart;
import io.sourcetck.ability.Operations;
import io.sourcetck.ability.StartPosition;
import io.sourcetck.internal.ability.Abilities;
import io.sourcetck.internal.execute.context.Discoveries;
import io.sourcetck.internal.execute.guard.RunProblem;
import io.sourcetck.internal.execute.guard.Stacks;
import io.sourcetck.internal.execute.store.RowsAtOnce;
import io.sourcetck.internal.execute.store.StoreContext;
import io.sourcetck.internal.stores.StoreSpec.Part;
import io.sourcetck.internal.trace.Transcript;
import io.sourcetck.store.StoreFixture;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** One fixture of a ready-made store. The kit sees it with exactly the abilities that it has. */
@SuppressWarnings("try") // As in SourceFixture.
public final class ReadyFixture implements StoreFixture {
  private final Backend backend;
  private final Findings findings;
  private final Runnable removal;
  private final Offers offers = new Offers();
  private StructType ofTheStream = new StructType();

  /** The stream's name for each column that is compared, and the store's. */
  private Map<String, String> compared = Map.of();

  private List<Object> comparedUnder = List.of();

  private ReadyFixture(Backend backend, Findings findings, Runnable removal) {
    this.backend = backend;
    this.findings = findings;
    this.removal = removal;
    offers.add(ConcurrentAppends.class, new ConcurrentAppends() {});
    offers.add(ExpectedValues.class, this::valuesOf);
    Map<String, String> start = backend.spec.all(Part.START_OPTION);
    offers.addIf(
        !start.isEmpty(),
        ExplicitStart.class,
        id -> backend.startingAt(id).fill(start),
        "Give the option that starts at a record, with --start-option or withStartOption.");
    backend.offer(offers, findings);
    backend
        .spec
        .flag(Part.LATEST)
        .ifPresent(latest -> offers.add(StartPosition.class, () -> latest));
  }

  public static StoreFixture open(StoreSpec spec, OwnParts parts, FixtureContext context) {
    // A reproduction has a context of its own.
    StoreContext kits = context instanceof StoreContext own ? own : null;
    Discoveries known = kits == null ? new Discoveries() : kits.discoveries();
    Place place = Place.of(spec, context, kits == null ? note -> {} : kits::note);
    Lease.Removal removal =
        backend -> {
          if (parts.removal() != null) {
            parts
                .removal()
                .run(
                    new ReadyFixture(
                        backend, new Findings(List.of(), false, false, Set.of()), () -> {}));
          }
          return parts.removal() != null;
        };
    try {
      Findings findings =
          known.ofTheStore().once(spec, Findings.class, () -> findOut(place, removal, known));
      Lease lease = Lease.open(place, findings.columns(), removal);
      return new ReadyFixture(lease.backend, findings, lease::close).withAbilities(parts, known);
    } catch (RunProblem problem) {
      throw problem;
    } catch (Exception | NoClassDefFoundError e) {
      throw refusal(spec, e);
    }
  }

  private static Findings findOut(Place place, Lease.Removal removal, Discoveries known)
      throws Exception {
    StoreSpec spec = place.spec();
    // No stream is loaded with these, so the kit would not know to hide them.
    known.sawOptions(spec.all(Part.WRITE_OPTION));
    known.sawOptions(spec.all(Part.SESSION_SETTING));
    known.sawOptions(
        spec.all(Part.OPTION).entrySet().stream()
            .filter(option -> !spec.isOwn(option.getValue()))
            .collect(toMap(Map.Entry::getKey, Map.Entry::getValue)));
    spec.one(Part.URL).ifPresent(url -> known.sawOptions(Map.of("store.url", url)));
    try {
      SpecCheck.require(spec);
    } catch (IllegalArgumentException e) {
      throw RunProblem.setup(String.valueOf(e.getMessage()));
    }
    Lease.providerOf(spec.format());
    Trial trial = new Trial(place, removal);
    Findings findings;
    try {
      findings = trial.findings();
    } catch (Exception e) {
      if (!(e instanceof RunProblem)) {
        known.ofTheStore().avoidSpaces();
      }
      throw e;
    }
    trial.limitsOf(findings).ifPresent(known.ofTheStore()::limitValues);
    return findings;
  }

  private static RunProblem refusal(StoreSpec spec, Throwable thrown) {
    if (thrown instanceof NoClassDefFoundError
        && String.valueOf(thrown.getMessage()).startsWith("org/apache/kafka")) {
      return RunProblem.setup(
          "The kafka store needs org.apache.kafka:kafka-clients on the class path. Add it with --packages.");
    }
    String cause = Stacks.rootCause(thrown).strip().lines().findFirst().orElse("");
    return RunProblem.setup(
        StringUtils.capitalize(spec + " could not be made or written to: " + cause));
  }

  private StoreFixture withAbilities(OwnParts parts, Discoveries known) {
    Map<Class<?>, Object> forms = new LinkedHashMap<>(offers.abilities);
    parts
        .abilities()
        .forEach(
            (ability, make) -> forms.compute(ability, (any, own) -> make.apply(this).orElse(null)));
    offers.lacks.forEach(
        (ability, why) -> known.ofTheStore().explainLack(Abilities.capabilityOf(ability), why));
    forms.put(StoreFixture.class, this);
    forms.put(RowsAtOnce.class, new RowIds(backend, (Changes) forms.get(Changes.class)));
    if (parts.abilities().containsKey(Operations.class)) {
      backend.place.notes().accept(Transcript.Mark.USERS_OPERATIONS);
    }
    Supplier<String> id = new RowIds(backend, null)::inSql;
    backend.program.tell(Transcript.Part.ID, "return numberIn(evaluate(row, %s));", id);
    return (StoreFixture)
        Proxy.newProxyInstance(
            getClass().getClassLoader(),
            forms.keySet().toArray(Class<?>[]::new),
            (proxy, method, arguments) -> {
              if (parts.abilities().containsKey(method.getDeclaringClass())
                  && Transcript.matters(method)) {
                backend.place.notes().accept(Transcript.Mark.USERS_CODE);
              }
              try {
                return method.invoke(
                    forms.getOrDefault(method.getDeclaringClass(), this), arguments);
              } catch (InvocationTargetException e) {
                throw requireNonNull(e.getCause());
              }
            });
  }

  @Override
  public Dataset<Row> readStream(SparkSession spark) {
    Dataset<Row> stream = backend.stream(spark, findings.takesSchema());
    ofTheStream = stream.schema();
    return stream;
  }

  @Override
  public void append(List<Long> ids) throws Exception {
    backend.append(ids);
  }

  @Override
  public long idOf(Row row) {
    return new RowIds(backend, null).idsOf(List.of(row), row.schema()).get(0);
  }

  private Map<String, @Nullable Object> valuesOf(long id) {
    List<Object> schemas = List.of(ofTheStream, backend.records.columns());
    if (!schemas.equals(comparedUnder)) {
      compared = sharedColumns();
      comparedUnder = schemas;
    }
    Map<String, @Nullable Object> held = backend.valuesOf(id);
    Map<String, @Nullable Object> values = new HashMap<>();
    compared.forEach((inTheStream, inTheStore) -> values.put(inTheStream, held.get(inTheStore)));
    return values;
  }

  /** A connector chooses its own columns and types, so only those count that the stream shares. */
  private Map<String, String> sharedColumns() {
    Map<String, String> shared = new HashMap<>();
    for (StructField known : backend.knownColumns().fields()) {
      Stream.of(ofTheStream.fields())
          .filter(
              field ->
                  field.name().equalsIgnoreCase(known.name())
                      && familyOf(field).equals(familyOf(known)))
          .forEach(field -> shared.put(field.name(), known.name()));
    }
    return shared;
  }

  /** The type, whatever its width. */
  private static String familyOf(StructField field) {
    return field
        .dataType()
        .catalogString()
        .replaceAll("\\b(tiny|small|big)int\\b", "int")
        .replaceAll("\\b(var)?char\\(", "string(")
        .replaceAll("\\(.*?\\)", "");
  }

  @Override
  public String fill(String text) {
    return backend.blanks().fill(text);
  }

  @Override
  public void execute(String statement) throws Exception {
    backend.execute(statement);
  }

  @Override
  public Map<String, Object> newVersion(long id, long newId) {
    return backend.records.replace(id, newId);
  }

  @Override
  public <A> A own(Class<A> ability) {
    Object own = offers.abilities.get(ability);
    if (own == null) {
      throw new IllegalArgumentException(
          ability.getSimpleName() + " is not an ability of " + backend.spec);
    }
    return ability.cast(own);
  }

  @Override
  public void close() {
    removal.run();
  }
}
