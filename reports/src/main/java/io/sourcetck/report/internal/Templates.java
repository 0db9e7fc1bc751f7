package io.sourcetck.report.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.samskivert.mustache.Escapers;
import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.Template;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.UncheckedIOException;

/** Loads the templates beside this class. Each escapes every value, and treats "" as absent. */
final class Templates {
  private Templates() {}

  /** A template for HTML or SVG. */
  static Template markup(String name) {
    return compile(name, text -> Escapers.HTML.escape(Text.visible(text)));
  }

  static Template compile(String name, Mustache.Escaper escaper) {
    return Mustache.compiler()
        .withEscaper(escaper)
        .emptyStringIsFalse(true)
        .withLoader(partial -> new StringReader(source(partial)))
        .compile(source(name));
  }

  private static String source(String name) {
    try (InputStream in = requireNonNull(Templates.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
