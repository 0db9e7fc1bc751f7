package io.sourcetck.report.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.sourcetck.report.Counterexample;
import io.sourcetck.report.ReportFiles;
import io.sourcetck.report.SampleFaults;
import io.sourcetck.report.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SiteTest {
  private static final Pattern LINK = Pattern.compile("href=\"([^\"#]*)(?:#([^\"]*))?\"");

  @TempDir Path root;

  @Test
  void siteStandsAloneAndEveryLinkLeadsSomewhere() throws IOException {
    Path failing = Samples.failing().named("my source #1").storeIn(root.resolve("in/my source #1"));
    Files.writeString(failing.resolve(Samples.example().replayFile()), "{}");
    SampleFaults.several().storeIn(root.resolve("in/other"));
    Path site = root.resolve("site");

    List<Path> pages = Site.copyTo(ReportFinder.find(root.resolve("in")), site);

    assertThat(site.resolve("my source #1/report.html"))
        .content()
        .contains(
            "href=\"../matrix.html",
            "href=\"report.json\"",
            "href=\"" + Samples.example().replayFile());
    assertThat(pages).hasSize(3);
    for (Path page : pages) {
      for (MatchResult link : LINK.matcher(Files.readString(page)).results().toList()) {
        if (!link.group(1).startsWith("data:")) {
          Path target =
              link.group(1).isEmpty() ? page : Path.of(page.toUri().resolve(link.group(1)));
          assertThat(target)
              .startsWith(site)
              .content()
              .contains(link.group(2) == null ? "" : "id=\"" + link.group(2) + '"');
        }
      }
    }
  }

  @Test
  void siteHoldsNoPathOfTheMachine() throws IOException {
    Counterexample example =
        new Counterexample(
            1,
            1,
            List.of(),
            List.of(),
            List.of(),
            true,
            null,
            List.of(),
            null,
            "replay-a.json",
            "/home/ann/kit/bin/source-tck verify --classpath /home/ann/lib/a.jar --jars /home/ann/b.jar --out /home/ann/out --subject a.B --replay /home/ann/out/B/replay-a.json");
    Samples.passing()
        .with(Samples.failure(Samples.RANGE, "no file:/home/ann/data/1.json", example))
        .storeIn(root.resolve("in"));

    Site.copyTo(ReportFinder.find(root.resolve("in")), root.resolve("site"));

    try (Stream<Path> files = Files.list(root.resolve("site"))) {
      assertThat(files)
          .hasSize(4)
          .allSatisfy(file -> assertThat(file).content().doesNotContain("/home/ann"));
    }
    assertThat(
            ReportFiles.read(root.resolve("site")).result(Samples.RANGE).counterexample().rerun())
        .contains("source-tck verify", "--jars \"${JARS:?", "--replay \"$PWD\"/replay-a.json");
  }
}
