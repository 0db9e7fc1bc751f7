package io.sourcetck.internal.python;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.sourcetck.Settings;
import io.sourcetck.SourceSubject;
import io.sourcetck.internal.config.Config;
import io.sourcetck.internal.config.Target;
import io.sourcetck.internal.execute.spark.QuietLogs;
import io.sourcetck.internal.execute.spark.SparkHost;
import io.sourcetck.internal.run.Runner;
import io.sourcetck.internal.run.StandIns;
import io.sourcetck.internal.run.TestOutcomes;
import io.sourcetck.report.Report;
import io.sourcetck.report.internal.TextReport;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What the Python package calls. */
public final class PythonBridge {
  private PythonBridge() {}

  /** The settings for a context that Python starts for the kit, as JSON. */
  public static String contextSettings(Map<String, String> sparkConf) {
    return PythonObject.JSON.valueToTree(SparkHost.contextSettings(sparkConf)).toString();
  }

  public static void quieten() {
    QuietLogs.apply();
  }

  /**
   * Checks a subject, and returns the reports and the outcome of each rule's test as JSON.
   *
   * @param request JSON: the subject's class, its command, a replay file, a problem of the set-up,
   *     and the rules that are asked for
   */
  public static String verify(PythonSide python, Settings settings, String request) {
    JsonNode asked = PythonObject.parse(request);
    SourceSubject subject =
        new PythonSubject(
            new PythonObject(python, 0, note -> {}), asked.path("problem").textValue());
    Config config =
        Config.of(settings)
            .with(Config.CLASS_NAME, asked.get("className").asText())
            .with(Config.PYTHON_COMMAND, Optional.of(asked.get("command").asText()))
            .with(
                Config.REPLAY, Optional.ofNullable(asked.path("replay").textValue()).map(Path::of))
            .with(Config.PROGRESS, asked.path("progress").asBoolean())
            .with(Config.CONSOLE, Optional.of(python::tell))
            .with(
                Config.ASKED_RULES,
                Optional.ofNullable(
                        PythonObject.JSON.convertValue(asked.get("rules"), String[].class))
                    .map(ids -> Set.copyOf(List.of(ids))));
    Set<ProcessHandle> before = ProcessHandle.current().descendants().collect(toSet());
    try {
      List<Target> targets = StandIns.targetsOf(subject, () -> config);
      List<Report> reports = Runner.run(targets);
      return reply(reports, new TestOutcomes(reports, targets.get(0)), asked.path("rules"));
    } finally {
      // Spark keeps idle workers, and cannot end a runner that is stuck.
      ProcessHandle.current()
          .descendants()
          .filter(process -> !before.contains(process))
          .toList()
          .forEach(ProcessHandle::destroyForcibly);
    }
  }

  private static String reply(List<Report> reports, TestOutcomes outcomes, JsonNode rules) {
    ObjectNode reply = PythonObject.JSON.createObjectNode();
    for (Report report : reports) {
      reply
          .withArray("reports")
          .addObject()
          .put("folder", outcomes.folderOf(report).toString())
          .put("summary", TextReport.summary(report))
          .put("refusal", TextReport.refusal(report))
          .put("mended", TestOutcomes.isReplayThatHolds(report));
    }
    if (rules.isArray()) {
      Set<String> ids = new HashSet<>();
      ObjectNode tests = reply.putObject("tests");
      for (JsonNode rule : rules) {
        ids.add(rule.asText());
        tests.set(rule.asText(), PythonObject.JSON.valueToTree(outcomes.of(rule.asText())));
      }
      reply
          .put("conclusion", String.join("\n", outcomes.conclude(ids)))
          .put("untoldProblem", outcomes.untoldProblem().orElse(null));
    }
    return reply.toString();
  }
}
