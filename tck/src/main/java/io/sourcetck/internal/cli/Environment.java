package io.sourcetck.internal.cli;

import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Puts the value of a variable in the place of <code>${NAME}</code>, so that no secret stands in a
 * file or a command.
 */
record Environment(Map<String, String> variables) {
  private static final Pattern VARIABLE = Pattern.compile("\\$\\{(\\w+)}");

  String fill(String text) {
    return VARIABLE
        .matcher(text)
        .replaceAll(
            variable ->
                Matcher.quoteReplacement(
                    Optional.ofNullable(variables.get(variable.group(1)))
                        .orElseThrow(
                            () ->
                                new CommandException(
                                    "The environment has no variable "
                                        + variable.group(1)
                                        + "."))));
  }

  /** Adds each pair, with its value filled in. */
  <T> T addAll(T to, Map<String, String> pairs, Adder<T> adder) {
    T made = to;
    for (Map.Entry<String, String> pair : pairs.entrySet()) {
      made = adder.add(made, pair.getKey().strip(), fill(pair.getValue()));
    }
    return made;
  }

  /** A method that takes a key and its value. */
  interface Adder<T> {
    T add(T to, String key, String value);
  }
}
