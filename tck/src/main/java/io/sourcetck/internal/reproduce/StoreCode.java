package io.sourcetck.internal.reproduce;

import static java.util.stream.Collectors.joining;

import io.sourcetck.SourceFixture;
import io.sourcetck.ability.Transactions.Transaction;
import io.sourcetck.internal.config.Target;
import io.sourcetck.internal.trace.Event.Changed;
import io.sourcetck.internal.trace.Event.Operated;
import io.sourcetck.internal.trace.Event.Starting;
import io.sourcetck.internal.trace.Trace;
import io.sourcetck.internal.trace.Transcript;
import io.sourcetck.internal.trace.Transcript.Called;
import io.sourcetck.internal.trace.Transcript.Code;
import io.sourcetck.internal.trace.Transcript.Loaded;
import io.sourcetck.internal.trace.Transcript.Mark;
import io.sourcetck.internal.trace.Transcript.Part;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The part of a program that knows the store: a ready-made store's own code, or calls of a fixture.
 */
final class StoreCode {
  private final Target target;
  private final Trace trace;
  private final Transcript transcript;
  private final Language language;
  private final Texts texts;
  private final IdentityHashMap<Object, String> transactions = new IdentityHashMap<>();

  StoreCode(Target target, Trace trace, Language language, Texts texts) {
    this.target = target;
    this.trace = trace;
    this.transcript = trace.transcript();
    this.language = language;
    this.texts = texts;
  }

  /** Whether the program needs no fixture, and so nothing of the kit. */
  boolean standsAlone() {
    return transcript.all(Code.class).stream().anyMatch(code -> code.part() == Part.STREAM)
        && !transcript.all(Mark.class).contains(Mark.USERS_CODE)
        && !(transcript.all(Mark.class).contains(Mark.USERS_OPERATIONS)
            && trace.has(Operated.class));
  }

  List<String> opening() {
    List<String> statements = new ArrayList<>();
    new TreeMap<>(target.options())
        .forEach((key, value) -> statements.add(settingOption(key, value)));
    if (!standsAlone()) {
      String set = target.optionSet();
      String named = set == null ? language.either("null", "None") : language.quoted(set);
      statements.add(
          language.statement("fixture = " + language.call("newFixture", subject(), named)));
    }
    return statements;
  }

  private String subject() {
    Optional<String> known =
        language == Language.PYTHON
            ? told(Part.SUBJECT).findFirst()
            : Optional.of(language.quoted(target.className())).filter(any -> canBeMadeAgain());
    return known.orElseGet(
        () ->
            language
                .either("%s", "load(%s)")
                .formatted(
                    texts.hidden(
                        "", "subject", "a class that makes the same subject with no arguments")));
  }

  private boolean canBeMadeAgain() {
    try {
      Class<?> type =
          Class.forName(target.className(), false, target.subject().getClass().getClassLoader());
      return Stream.of(type.getDeclaredConstructors())
          .anyMatch(each -> each.getParameterCount() == 0);
    } catch (ClassNotFoundException ofALambda) {
      return false;
    }
  }

  String settingOption(String key, String value) {
    return language
        .either("options.put(%s, %s);", "options[%s] = %s")
        .formatted(texts.value(key), texts.option(key, value));
  }

  String addingOptions(Called call) {
    return language.either("options.putAll(%s);", "options.update(%s)").formatted(expression(call));
  }

  String statement(Called call) {
    String kept =
        call.result() instanceof Transaction open
            ? language.either("var ", "") + nameOf(open) + " = "
            : "";
    return language.statement(kept + expression(call));
  }

  String statement(Operated operation) {
    return language
        .either(
            "((Operations) fixture).operations().get(%s).run();",
            "(fixture.operations() if callable(fixture.operations) else fixture.operations)[%s]()")
        .formatted(texts.value(operation.name()));
  }

  private String expression(Called call) {
    return receiverOf(call.ability(), call.target())
        + "."
        + language.call(
            call.method(), call.arguments().stream().map(texts::value).toArray(String[]::new));
  }

  private String receiverOf(Class<?> ability, @Nullable Object transaction) {
    if (transaction != null) {
      return nameOf(transaction);
    }
    return language == Language.PYTHON || ability == SourceFixture.class
        ? "fixture"
        : "((" + ability.getSimpleName() + ") fixture)";
  }

  private String nameOf(Object transaction) {
    return transactions.computeIfAbsent(
        transaction, any -> "transaction" + (transactions.size() + 1));
  }

  /** The blanks of the skeleton that depend on the store. */
  Map<String, String> blanks(Loaded loaded) {
    boolean alone = standsAlone();
    return Map.of(
        "stream",
            alone
                ? told(Part.STREAM).reduce("", (older, newer) -> newer)
                : streamOfTheFixture(loaded),
        "id", alone ? told(Part.ID).findFirst().orElseThrow() : idByTheFixture(),
        "close", alone ? told(Part.CLOSE).collect(joining("\n")) : closingTheFixture(),
        "bare", loaded.isBare() ? "Bare.of(schema, factory)" : "null",
        "abilities", "import io.sourcetck.ability.*;".repeat(alone ? 0 : 1));
  }

  private Stream<String> told(Part part) {
    return transcript.all(Code.class).stream().filter(code -> code.part() == part).map(texts::code);
  }

  /** A loaded stream takes no more options, so it is loaded again with its own and the others. */
  private String streamOfTheFixture(Loaded loaded) {
    String own = "fixture." + language.call("readStream", "spark");
    if (target.options().isEmpty()
        && trace.all(Starting.class).allMatch(start -> start.options().isEmpty())) {
      return language.statement("return " + own);
    }
    String ownOptions =
        loaded.relation().endsWith("V2")
            ? "plan.extraOptions().asCaseSensitiveMap()"
            : "plan.dataSource().options()";
    String loading =
        (loaded.takesSchema()
                ? language.either(".schema(own.schema())", ".schema(own.schema)")
                : "")
            + "."
            + loaded.loader()
            + "("
            + texts.value(loaded.address())
            + (loaded.loader().equals("format") ? ").load()" : ")");
    return language
        .either(
            """
            Dataset<Row> own = %1$s;
            var plan = (%2$s) own.queryExecution().analyzed().collectLeaves().head();
            return spark.readStream().options(%3$s).options(options)%4$s;""",
            """
            own, reader = %1$s, spark.readStream
            plan = own._jdf.queryExecution().analyzed().collectLeaves().head()
            reader._jreader.options(%3$s)
            return reader.options(**options)%4$s""")
        .formatted(own, loaded.relation(), ownOptions, loading);
  }

  private String idByTheFixture() {
    if (!trace.has(Changed.class)) {
      return language.statement("return fixture." + language.call("idOf", "row"));
    }
    return language.comment("A row that takes a record back has that record's negative id.")
        + language.either(
            "\nreturn fixture.idOf(row) * (((Changes) fixture).retracts(row) ? -1 : 1);",
            "\nreturn fixture.id_of(row) * (-1 if hasattr(fixture, \"retracts\") and fixture.retracts(row) else 1)");
  }

  private String closingTheFixture() {
    return language.either(
        """
        attempt(() -> { if (fixture != null) fixture.close(); return null; });
        attempt(() -> { if (subject instanceof SubjectLifecycle lifecycle) lifecycle.tearDown(); return null; });""",
        """
        attempt(getattr(fixture, "close", lambda: None))
        attempt(getattr(subject, "tear_down", lambda: None))""");
  }
}
