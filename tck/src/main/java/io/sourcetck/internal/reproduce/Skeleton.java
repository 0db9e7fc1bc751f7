package io.sourcetck.internal.reproduce;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;

/**
 * A program with blanks such as {@code <<steps>>}, and with every helper that any steps may need. A
 * filled one keeps only the helpers and imports that it uses.
 *
 * <p>The comment {@code ? name} makes its line depend on that name. On a line of its own, it stands
 * for the member that follows.
 */
final class Skeleton {
  private static final Pattern BLANK = Pattern.compile("<<(\\w+)>>");
  private static final Pattern MARKER = Pattern.compile("(.*?) *(?://|#)\\? (\\w+)");
  private static final Pattern IMPORT =
      Pattern.compile("(?:from \\S+ )?import (?:\\S+\\.)?(\\w+);?");

  /** Texts, comments and other objects' members mention no helper. */
  private static final Pattern WORD =
      Pattern.compile("\"(?:[^\"\\\\\\n]++|\\\\.)*+\"|(?://|/\\*|#).*|(?:\\.|::)\\w+|(\\w+)");

  /** Some lines, and the name that makes them necessary; none if they always are. */
  private record Piece(String name, String text) {}

  private Skeleton() {}

  static String fill(String resource, Map<String, String> blanks) {
    List<Piece> pieces = piecesOf(read(resource), blanks);
    Set<String> used = new HashSet<>(Set.of(""));
    String program = "";
    for (int known = 0; known < used.size(); ) {
      known = used.size();
      program =
          pieces.stream()
              .filter(piece -> used.contains(piece.name()))
              .map(Piece::text)
              .collect(joining());
      WORD.matcher(program)
          .results()
          .filter(Skeleton::isAName)
          .map(MatchResult::group)
          .forEach(used::add);
    }
    return program.replaceAll("\\n+(\\n})", "$1").replaceAll("\\n{3,}(?= )", "\n\n");
  }

  private static boolean isAName(MatchResult word) {
    return word.group(1) != null;
  }

  private static List<Piece> piecesOf(String skeleton, Map<String, String> blanks) {
    List<Piece> pieces = new ArrayList<>();
    String member = "";
    int depth = 0;
    boolean afterAGap = false;
    for (String line : skeleton.lines().toList()) {
      int indent = line.length() - line.stripLeading().length();
      if (!line.isEmpty() && (indent < depth || (afterAGap && indent == depth))) {
        member = "";
      }
      afterAGap = line.isEmpty();
      Matcher marker = MARKER.matcher(line);
      if (!marker.matches()) {
        for (String filled : filled(line, indent, blanks)) {
          Matcher imported = IMPORT.matcher(filled);
          pieces.add(new Piece(imported.matches() ? imported.group(1) : member, filled + "\n"));
        }
      } else if (marker.group(1).isBlank()) {
        member = marker.group(2);
        depth = indent;
      } else {
        filled(marker.group(1), indent, blanks)
            .forEach(filled -> pieces.add(new Piece(marker.group(2), filled + "\n")));
      }
    }
    return pieces;
  }

  /** A line that is nothing but an empty blank goes. */
  private static List<String> filled(String line, int indent, Map<String, String> blanks) {
    String filled =
        BLANK
            .matcher(line)
            .replaceAll(
                blank ->
                    Matcher.quoteReplacement(
                        requireNonNull(blanks.get(blank.group(1)), blank.group())
                            .replace("\n", "\n" + " ".repeat(indent))));
    return line.isEmpty() ? List.of("") : filled.isBlank() ? List.of() : filled.lines().toList();
  }

  private static String read(String resource) {
    try {
      return IOUtils.toString(requireNonNull(Skeleton.class.getResource(resource)), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
