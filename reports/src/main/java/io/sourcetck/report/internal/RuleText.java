package io.sourcetck.report.internal;

import static java.util.stream.Collectors.joining;

import io.sourcetck.report.Catalogue;
import io.sourcetck.report.RuleInfo;

/** The catalogue as text for a terminal. */
public final class RuleText {
  private RuleText() {}

  /** Every rule on a line: its id, basis and meaning. */
  public static String list(Catalogue catalogue) {
    return catalogue.rules().stream()
        .map(r -> "%-34s  %-8s  %s".formatted(r.id(), Wording.lower(r.basis()), r.meaning()))
        .collect(joining("\n"));
  }

  /** All that the catalogue says of one rule. */
  public static String explain(RuleInfo rule) {
    return String.join(
        "\n",
        rule.id(),
        "  Holds when:    " + rule.meaning(),
        "  Basis:         " + Wording.basis(rule.basis()),
        "  Likely cause:  " + rule.cause(),
        "  Cure:          " + rule.cure(),
        "  If not tried:  " + rule.unlock());
  }
}
