package io.sourcetck.internal.cli;

import static java.util.stream.Collectors.joining;

import io.sourcetck.report.internal.Nearest;
import java.io.File;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;

/**
 * Reads a file of {@code key = value} lines as the flags of {@code verify}. {@code option.path = x}
 * stands for {@code --option path=x}, and an indented line goes on with the one above it.
 */
final class VerifyFile {
  private static final int MOST_BYTES = 1 << 20;
  private static final Pattern ENTRY =
      Pattern.compile("(?s)(?:--)?([\\w-]+)(?:\\.([^=]*?))?\\s*=\\s*(.*)");
  private static final Pattern QUOTED = Pattern.compile("\"([^\"]*)\"|'([^']*)'");
  private static final Set<String> PATHS =
      Set.of("jars", "classpath", "earlier-release", "out", "replay", "work-dir");

  private final Path file;
  private final Environment environment;
  private final Map<String, OptionSpec> keys = new TreeMap<>();

  private VerifyFile(Path file, Environment environment) {
    this.file = file;
    this.environment = environment;
    VerifyFlags.parser()
        .getCommandSpec()
        .options()
        .forEach(option -> keys.put(option.longestName().substring(2), option));
  }

  /** Variables stay as they are written, so the flags hold no secret. */
  static List<String> flagsIn(Path file, Environment environment) throws IOException {
    VerifyFile reader = new VerifyFile(file, environment);
    List<String> flags = new ArrayList<>();
    reader
        .entries()
        .forEach(
            (number, entry) -> {
              try {
                flags.add(reader.flagOf(entry));
              } catch (CommandException | IllegalArgumentException | ParameterException mistake) {
                throw new CommandException(
                    file + ", line " + number + ": " + mistake.getMessage(), mistake);
              }
            });
    return flags;
  }

  /** By the number of the line on which each begins. */
  private SortedMap<Integer, String> entries() throws IOException {
    SortedMap<Integer, String> entries = new TreeMap<>();
    List<String> lines = text().lines().toList();
    int indent = 0;
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i).strip();
      int depth = lines.get(i).length() - lines.get(i).stripLeading().length();
      if (line.isEmpty() || line.startsWith("#")) {
        continue;
      }
      if (!entries.isEmpty() && depth > indent) {
        entries.merge(entries.lastKey(), line, (above, more) -> above + " " + more);
      } else {
        entries.put(i + 1, line);
        indent = depth;
      }
    }
    return entries;
  }

  private String text() throws IOException {
    if (!Files.isRegularFile(file)) {
      throw new CommandException("There is no file " + file + ".");
    } else if (Files.size(file) > MOST_BYTES) {
      throw new CommandException(file + " is over 1 MiB, and so no file of options.");
    }
    try {
      return Files.readString(file).replaceFirst("^\uFEFF", "");
    } catch (CharacterCodingException e) {
      throw new CommandException(file + " is not UTF-8. Save it in that encoding.", e);
    }
  }

  /** No message repeats a line, which may hold a secret. */
  private String flagOf(String entry) {
    Matcher parts = ENTRY.matcher(entry);
    if (!parts.matches()) {
      throw new CommandException("Expected key = value, such as format = parquet.");
    }
    String key = parts.group(1).toLowerCase(Locale.ROOT).replace('_', '-');
    OptionSpec option = keys.get(key);
    if (option == null) {
      throw new CommandException(
          "Unknown key '%s'. Did you mean '%s'?"
              .formatted(parts.group(1), Nearest.of(key, keys.keySet())));
    }
    String value =
        QUOTED.matcher(parts.group(3)).matches()
            ? parts.group(3).substring(1, parts.group(3).length() - 1)
            : parts.group(3);
    boolean takesPairs = option.paramLabel().contains("=");
    if (parts.group(2) != null && !takesPairs) {
      throw new CommandException("Nothing can follow the key '" + key + "' after a dot.");
    } else if (parts.group(2) == null && option.typeInfo().isMap() && !value.contains("=")) {
      throw new CommandException("Expected " + key + ".KEY = value.");
    }
    String flag =
        "--"
            + key
            + "="
            + (parts.group(2) == null ? "" : parts.group(2) + "=")
            + placed(key, value, option);
    VerifyFlags alone = VerifyFlags.parse(List.of(flag));
    if (!key.equals("format")) {
      alone.readyStore(environment);
    }
    return flag;
  }

  /** A path starts from the file's folder, so that the file works from anywhere. */
  private String placed(String key, String value, OptionSpec option) {
    String separator = key.equals("classpath") ? File.pathSeparator : option.splitRegex();
    Stream<String> entries =
        (separator.isEmpty() ? Stream.of(value) : Stream.of(value.split(separator)))
            .map(String::strip);
    return entries
        .map(
            each ->
                PATHS.contains(key) && !Coordinates.areIn(each)
                    ? file.toAbsolutePath()
                        .resolveSibling(environment.fill(each))
                        .normalize()
                        .toString()
                    : each)
        .collect(joining(separator));
  }
}
