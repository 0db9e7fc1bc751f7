package io.sourcetck;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The manual's code is taken from files that CI compiles, and its links lead somewhere. */
class ManualTest {
  private static final Path ROOT = Path.of("..");
  private static final Pattern CODE =
      Pattern.compile("(?:<!-- from: (\\S+) -->\\n *)?```(\\w+)\\n(.*?)```", Pattern.DOTALL);
  private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#]*)(?:#([^)]+))?\\)");
  private static final Set<String> COMPILED = Set.of("java", "scala", "groovy", "python");

  static List<Path> pages() throws IOException {
    try (Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
      return Stream.concat(
              Stream.of(ROOT.resolve("README.md"), ROOT.resolve("examples/README.md")),
              docs.filter(Files::isRegularFile))
          .toList();
    }
  }

  /** A public type that only these name does not count as documented. */
  static List<Path> pagesBesideTheManual() {
    return List.of(ROOT.resolve("CONTRIBUTING.md"), ROOT.resolve("CHANGELOG.md"));
  }

  @ParameterizedTest
  @MethodSource({"pages", "pagesBesideTheManual"})
  void codeStandsInTheFileThatItIsFrom(Path page) throws IOException {
    for (Matcher block = CODE.matcher(Files.readString(page)); block.find(); ) {
      if (block.group(1) == null) {
        assertThat(block.group(2)).as("code with no source: %s", block.group(3)).isNotIn(COMPILED);
      } else {
        assertThat(Files.readString(ROOT.resolve(block.group(1))))
            .containsIgnoringWhitespaces(block.group(3));
      }
    }
  }

  @ParameterizedTest
  @MethodSource({"pages", "pagesBesideTheManual"})
  void linksLeadToFilesAndHeadings(Path page) throws IOException {
    for (Matcher link = LINK.matcher(Files.readString(page)); link.find(); ) {
      Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
      assertThat(target).exists();
      if (link.group(2) != null) {
        assertThat(anchorsIn(target)).contains(link.group(2));
      }
    }
  }

  @Test
  void everySettingIsDocumentedWithTheTypesOfItsParameters() throws IOException {
    String page =
        Files.readString(ROOT.resolve("docs/settings.md"))
            .replaceAll("<[^>]+>| \\w+(?=[,)])", "")
            .replace("...", "[]");

    assertThat(page)
        .contains(
            Stream.of(Settings.class.getMethods())
                .filter(method -> method.getName().startsWith("with"))
                .map(
                    method ->
                        Stream.of(method.getParameterTypes())
                            .map(Class::getSimpleName)
                            .collect(joining(", ", method.getName() + "(", ")")))
                .toList());
  }

  private static List<String> anchorsIn(Path page) throws IOException {
    return Files.readAllLines(page).stream()
        .filter(line -> line.startsWith("#"))
        .map(
            line ->
                line.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").strip().replace(' ', '-'))
        .toList();
  }
}
