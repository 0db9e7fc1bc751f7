package io.sourcetck.report.internal;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.sourcetck.report.RuleInfo;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The stored catalogues, one resource a version. */
public final class CatalogueFile {
  private static final Map<Integer, List<Entry>> LOADED = new ConcurrentHashMap<>();

  /**
   * A rule, and what the gate needs to know of it.
   *
   * @param alwaysApplies whether NOT_APPLICABLE is refused on a source that can be fed
   * @param rule the rule
   */
  public record Entry(boolean alwaysApplies, RuleInfo rule) {}

  private CatalogueFile() {}

  /** The entries of a version that exists. */
  public static List<Entry> read(int version) {
    return LOADED.computeIfAbsent(version, CatalogueFile::load);
  }

  private static List<Entry> load(int version) {
    String name = "/io/sourcetck/report/catalogue-" + version + ".json";
    try (InputStream in = CatalogueFile.class.getResourceAsStream(name)) {
      return List.of(new ObjectMapper().readValue(in, Entry[].class));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
