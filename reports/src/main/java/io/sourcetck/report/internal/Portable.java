package io.sourcetck.report.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.sourcetck.report.Report;

/** Copies a report for a reader who does not have the folders of the machine that made it. */
final class Portable {
  private Portable() {}

  static Report copyOf(Report report) {
    ObjectNode tree =
        ReportJson.JSON.valueToTree(
            Redactor.ofStored(report).report(report, MachinePaths::guessed));
    // From the rules down, since an option may have any name.
    JsonNode rules = tree.get("rules");
    for (JsonNode example : rules.findParents("rerun")) {
      ((ObjectNode) example)
          .put(
              "rerun",
              RerunLines.portable(
                  example.get("rerun").asText(), example.get("replayFile").asText("")));
    }
    for (JsonNode fault : rules.findParents("reproduction")) {
      String source = fault.at("/reproduction/source").asText("");
      if (!MachinePaths.guessed(source).equals(source)) {
        ((ObjectNode) fault).putNull("reproduction");
      }
    }
    return ReportJson.JSON.convertValue(tree, Report.class);
  }
}
