package io.sourcetck.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintWriter;

/** The standard streams, in UTF-8 whatever the locale, so that a CI log loses no character. */
final class Terminal {
  private Terminal() {}

  static PrintWriter out() {
    return new PrintWriter(System.out, true, UTF_8);
  }

  static PrintWriter err() {
    return new PrintWriter(System.err, true, UTF_8);
  }
}
