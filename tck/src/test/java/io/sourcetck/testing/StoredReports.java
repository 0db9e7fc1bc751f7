package io.sourcetck.testing;

import static org.assertj.core.api.Assertions.assertThat;

import io.sourcetck.report.Effort;
import io.sourcetck.report.Environment;
import io.sourcetck.report.Report;
import io.sourcetck.report.RuleResult;
import io.sourcetck.report.Status;
import io.sourcetck.report.Subject;
import io.sourcetck.report.internal.Catalogue;
import io.sourcetck.report.internal.ReportFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Writes reports for the commands that read them. */
public final class StoredReports {
  private StoredReports() {}

  /** Every rule passes but {@code batch-repeatable}, which has this status. Returns the folder. */
  public static Path write(Path folder, String name, Status status) {
    return write(folder, name, "com.example." + name, status);
  }

  public static Path write(Path folder, String name, String className, Status status) {
    Catalogue catalogue = Catalogue.latest();
    ReportFolder.write(
        new Report(
            catalogue.number(),
            new Subject(name, className, null, Map.of(), "V1", false, false, null, null),
            new Environment("1.0.0", "3.5.10", "2.12.18", "17", null),
            "2026-01-01T00:00:00Z",
            42,
            "quick",
            false,
            new Effort(1, 1, 1, 1, 1, 1, 1, 1, 1, 0),
            null,
            catalogue.rules().stream()
                .map(
                    rule ->
                        result(
                            rule.id(),
                            rule.id().equals("batch-repeatable") ? status : Status.PASSED))
                .toList(),
            null,
            List.of(),
            null,
            null),
        folder);
    return folder;
  }

  /** Changes the text of the folder's report, and returns the folder. */
  public static Path edit(Path folder, String from, String to) throws IOException {
    Path file = folder.resolve("report.json");
    assertThat(file).content().contains(from);
    Files.writeString(file, Files.readString(file).replace(from, to));
    return folder;
  }

  private static RuleResult result(String id, Status status) {
    return new RuleResult(
        id, status, 1, 1, "", status == Status.WAIVED ? "known" : null, null, null, List.of());
  }
}
