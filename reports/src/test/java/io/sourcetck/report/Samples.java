package io.sourcetck.report;

import static io.sourcetck.report.Moment.Kind.APPEND;
import static io.sourcetck.report.Moment.Kind.BATCH;
import static io.sourcetck.report.Moment.Kind.COMMIT;
import static io.sourcetck.report.Moment.Kind.OFFSET;
import static io.sourcetck.report.Moment.Kind.RESTART;
import static io.sourcetck.report.Moment.Kind.STORE;

import io.sourcetck.report.internal.Catalogue;
import io.sourcetck.report.internal.ReportFolder;
import io.sourcetck.report.internal.RuleInfo;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.LongStream;

/** Made-up reports, built by changing a passing one. */
public final class Samples {
  public static final String RANGE = "batch-exact-range";
  public static final String RESTARTS = "batch-after-restart";
  public static final String IDLE = "offset-idle-stable";
  public static final String OUTAGE = "outage-is-exact-or-fails";

  /** Markup, terminal escapes, a direction override and half a surrogate pair. */
  public static final String HOSTILE =
      "</pre></title></details>\"'><script>document.title='ran'</script><img src=x>&amp;{{name}}"
          + " ``` | [link](x) @someone\n```\n# heading\r\u001b[2J\u0000\u009b"
          + Character.toString(0x202e)
          + (char) 0xd800;

  private final List<RuleResult> rules = new ArrayList<>();
  private Subject subject =
      new Subject(
          "LogSubject", "com.example.LogSubject", null, Map.of(), "V1", false, false, null, null);
  private Environment environment = new Environment("1.0.0", "3.5.10", "2.12.18", "17.0.16", null);
  private String startedAt = "2026-12-25T12:00:00Z";
  private String profile = "standard";
  private boolean strict;
  private Problem problem;
  private Scope scope;
  private Reach reach;
  private Situations situations;
  private int histories = 60;
  private int catalogue = 1;

  private Samples() {}

  public static Samples passing() {
    return passingUnder(1);
  }

  public static Samples passingUnder(int catalogue) {
    Samples samples = new Samples();
    samples.catalogue = catalogue;
    for (RuleInfo rule : Catalogue.version(catalogue).rules()) {
      samples.rules.add(
          rule.id().matches("(v2|code|retention)-.*")
              ? result(rule.id(), Status.NOT_APPLICABLE, 0, rule.unlock())
              : result(rule.id(), Status.PASSED, 7L * rule.meaning().length(), ""));
    }
    return samples;
  }

  /** One of each kind of finding. */
  public static Samples failing() {
    return passing()
        .with(failure(RESTARTS, "(A, B] gave other rows after a crash.", example()))
        .blocked("query-exactly-once", RESTARTS)
        .waived(OUTAGE)
        .with(result(IDLE, Status.NOTED, 12, "The offset moved while the store was idle."));
  }

  /** A report with this text in every field that holds text. */
  public static Report filledWith(String text) {
    Moment moment = new Moment(1, BATCH, text, List.of(1L), 0, true, List.of());
    Counterexample example =
        new Counterexample(
            2, 1, List.of(moment), ids(2, 2), ids(1, 1), false, text, List.of(), text, null, text);
    Fault fault =
        new Fault(
            "commit-bounds/x",
            text,
            List.of(text),
            text,
            text,
            text,
            text,
            example,
            text,
            new Reproduction("Reproduce.java", text));
    Samples samples =
        passing()
            .with(SampleFaults.broken(fault))
            .with(result("batch-none-start", Status.PASSED, 1, text))
            .with(new RuleResult(RANGE, Status.FAILED, 1, 1, text, text, null, example, List.of()))
            .with(new RuleResult(IDLE, Status.PASSED, 1, 1, "", text, null, null, List.of()))
            .with(result(OUTAGE, Status.NOT_APPLICABLE, 0, text))
            .problem(new Problem(Problem.Party.FIXTURE, text, text))
            .situations(new Situations(2, List.of("operation:" + text)))
            .reach(
                new Reach(
                    2,
                    1,
                    0,
                    0,
                    List.of(
                        new Reach.Method("a.B", "c", 1, false, List.of(1), List.of(), List.of())),
                    text));
    samples.subject =
        new Subject(
            text,
            text,
            text,
            Map.of("url", text),
            "V1",
            false,
            false,
            null,
            new Connector(text, text, text, Map.of("url", text)));
    return samples.report();
  }

  /** Also puts the text where only an edited file could have it. */
  public static Report forgedWith(String text) {
    Report filled = filledWith(text);
    Samples samples = new Samples().problem(filled.problem());
    samples.rules.addAll(filled.rules());
    samples.rules.add(result(text, Status.FAILED, 1, text));
    samples.blocked(RESTARTS, text);
    Counterexample example =
        SampleFaults.example(text, List.of(), List.of(), List.of(), true, null, null);
    samples.with(
        SampleFaults.broken(
            new Fault(
                "stop-releases/" + text,
                "",
                List.of(),
                null,
                null,
                null,
                null,
                example,
                text,
                null)));
    samples.subject =
        new Subject(
            text,
            text,
            text,
            Map.of(text, text),
            text,
            false,
            false,
            null,
            new Connector(text, text, text, Map.of(text, text)));
    samples.environment = new Environment(text, text, text, text, null);
    samples.startedAt = text;
    samples.profile = text;
    return samples.report();
  }

  public static Counterexample example() {
    return example(
        List.of(
            new Moment(1, APPEND, "append", ids(1, 3), 0, false, List.of()),
            new Moment(2, OFFSET, "poll -> A = {\"n\":3}", null, 0, false, List.of()),
            new Moment(2, BATCH, "read (none, A]", ids(1, 3), 0, false, List.of()),
            new Moment(3, APPEND, "append", ids(4, 10), 0, false, List.of()),
            new Moment(4, OFFSET, "poll -> B = {\"n\":10}", null, 0, false, List.of()),
            new Moment(4, COMMIT, "commit A", null, 0, false, List.of()),
            new Moment(5, STORE, "compact the store", null, 0, false, List.of()),
            new Moment(6, RESTART, "crash and restart", null, 0, false, List.of()),
            new Moment(6, BATCH, "read (A, B]", List.of(3L, 10L), 0, true, List.of())),
        ids(4, 9));
  }

  public static Counterexample example(List<Moment> timeline, List<Long> missing) {
    return new Counterexample(
        19,
        6,
        timeline,
        missing,
        List.of(3L),
        true,
        "rows 4-9 never reach the sink",
        List.of("commit-bounds"),
        null,
        "batch-after-restart.replay.json",
        "mvn test -Dtest=LogSubject -Dsourcetck.seed=42");
  }

  public static List<Long> ids(long first, long last) {
    return LongStream.rangeClosed(first, last).boxed().toList();
  }

  public static RuleResult result(String id, Status status, long observations, String message) {
    return new RuleResult(id, status, observations, 250, message, null, null, null, List.of());
  }

  public static RuleResult failure(String id, String message, Counterexample example) {
    return new RuleResult(id, Status.FAILED, 31, 250, message, null, null, example, List.of());
  }

  public Samples with(RuleResult result) {
    rules.replaceAll(rule -> rule.id().equals(result.id()) ? result : rule);
    return this;
  }

  public Samples with(String id, Status status) {
    boolean observed = status != Status.NOT_APPLICABLE && status != Status.INCONCLUSIVE;
    return with(result(id, status, observed ? 5 : 0, status == Status.PASSED ? "" : "because"));
  }

  public Samples waived(String id) {
    return waiver(id, Status.WAIVED, "the client hides timeouts");
  }

  public Samples waiver(String id, Status status, String reason) {
    return with(
        new RuleResult(
            id, status, 4, 250, "A batch came back short.", reason, null, null, List.of()));
  }

  public Samples blocked(String id, String by) {
    return with(new RuleResult(id, Status.INCONCLUSIVE, 0, 0, "", null, by, null, List.of()));
  }

  public Samples rules(Consumer<List<RuleResult>> change) {
    change.accept(rules);
    return this;
  }

  public Samples problem(Problem value) {
    problem = value;
    return this;
  }

  public Samples reach(Reach value) {
    reach = value;
    return this;
  }

  public Samples strict() {
    strict = true;
    return this;
  }

  public Samples named(String name) {
    subject =
        new Subject(name, subject.className(), null, Map.of(), "V1", false, false, null, null);
    return this;
  }

  public Samples of(String className, String module) {
    subject =
        new Subject(subject.name(), className, null, Map.of(), "V1", false, false, module, null);
    return this;
  }

  public Samples readOnly() {
    subject =
        new Subject(
            subject.name(), subject.className(), null, Map.of(), "V1", true, false, null, null);
    return this;
  }

  public Samples options(Map<String, String> options) {
    subject =
        new Subject(
            subject.name(), subject.className(), "tuned", options, "V1", false, false, null, null);
    return this;
  }

  public Samples connector(Map<String, String> options) {
    Connector connector = new Connector("com.example.LogProvider", "log-2.1.jar", "2.1", options);
    subject =
        new Subject(
            subject.name(),
            subject.className(),
            null,
            Map.of(),
            "V1",
            false,
            false,
            null,
            connector);
    return this;
  }

  public Samples onSpark(String version) {
    environment = new Environment("1.0.0", version, "2.13.16", "17.0.16", null);
    return this;
  }

  public Samples onJava(String version) {
    environment = new Environment("1.0.0", environment.spark(), environment.scala(), version, null);
    return this;
  }

  public Samples profile(String name) {
    profile = name;
    return this;
  }

  public Samples startedAt(String time) {
    startedAt = time;
    return this;
  }

  public Samples scope(Scope value) {
    scope = value;
    return this;
  }

  public Samples endedAtTheFirstFault() {
    histories = 3;
    return this;
  }

  /** Writes the report's files, and returns their folder. */
  public Path storeIn(Path folder) {
    ReportFolder.write(report(), folder);
    return folder;
  }

  public Report report() {
    Effort effort = new Effort(60, histories, 1480, 512, 20_480, 96, 2100, 31_400, 900, 4200);
    return new Report(
        catalogue,
        subject,
        environment,
        startedAt,
        42,
        profile,
        strict,
        effort,
        problem,
        rules,
        scope,
        List.of(),
        reach,
        situations);
  }

  public Samples situations(Situations counted) {
    situations = counted;
    return this;
  }
}
