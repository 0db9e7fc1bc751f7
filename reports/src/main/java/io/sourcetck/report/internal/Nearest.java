package io.sourcetck.report.internal;

import java.util.Collection;
import java.util.Comparator;
import java.util.stream.IntStream;

/** Guesses what a misspelt name was meant to be. */
public final class Nearest {
  private Nearest() {}

  public static String of(String typed, Collection<String> names) {
    return names.stream()
        .min(
            Comparator.comparing((String known) -> !known.contains(typed))
                .thenComparingInt(known -> editDistance(known, typed)))
        .orElseThrow();
  }

  private static int editDistance(String from, String to) {
    int[] above = IntStream.rangeClosed(0, to.length()).toArray();
    for (int i = 0; i < from.length(); i++) {
      int[] row = new int[above.length];
      row[0] = i + 1;
      for (int j = 0; j < to.length(); j++) {
        int replace = above[j] + (from.charAt(i) == to.charAt(j) ? 0 : 1);
        row[j + 1] = Math.min(replace, Math.min(row[j], above[j + 1]) + 1);
      }
      above = row;
    }
    return above[to.length()];
  }
}
