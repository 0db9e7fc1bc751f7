package io.sourcetck.report.internal;

import static java.util.stream.Collectors.toSet;

import io.sourcetck.report.Report;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a report's page can link to.
 *
 * @param matrix the way to the matrix; empty if there is none
 * @param files those of the report's files that lie beside the page
 */
record PageLinks(String matrix, Set<String> files) {
  static final PageLinks NONE = new PageLinks("", Set.of());

  /** A stored report may be anyone's, so a name in it must not lead out of its folder. */
  private static final Pattern PLAIN_NAME = Pattern.compile("\\w[\\w.-]*\\.json");

  static PageLinks in(Path folder, Report report, @Nullable Path matrix) {
    return new PageLinks(
        matrix == null ? "" : PathText.link(folder, matrix),
        Stream.concat(Stream.of(ReportJson.FILE_NAME), replayFiles(report))
            .filter(name -> Files.isRegularFile(folder.resolve(name), LinkOption.NOFOLLOW_LINKS))
            .collect(toSet()));
  }

  PageLinks and(Set<String> more) {
    return new PageLinks(matrix, Stream.concat(files.stream(), more.stream()).collect(toSet()));
  }

  static Stream<String> replayFiles(Report report) {
    return Finding.in(report).stream()
        .map(Finding::replayFile)
        .filter(PLAIN_NAME.asMatchPredicate());
  }
}
