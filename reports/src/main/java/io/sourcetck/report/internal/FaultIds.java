package io.sourcetck.report.internal;

import io.sourcetck.report.Fault;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The parts of a fault's id that say how bad the fault is, and which faults an id in a waiver or a
 * baseline therefore stands for.
 */
public final class FaultIds {
  private static final Pattern SIZED = Pattern.compile("(.*)/(at|from)-(\\d{1,9})(/\\d+)?");

  /** An id of release 1.1 has no size. It stands only for a fault that spares small batches. */
  private static final int SMALLEST_UNSTATED_SIZE = 100;

  private static final Pattern THROWN = Pattern.compile("([^/]+/threw-[^/-]*)[^/]*(.*)");
  private static final String NOW_AND_THEN = "now-and-then";
  private static final String IN = "in-";

  private FaultIds() {}

  /**
   * Stands for the trigger of a fault that no experiment explains. Only its history tells it from
   * others of its kind, unless it is thrown from a known place.
   */
  public static String unexplained(String history, boolean everyTime, boolean hasAPlace) {
    String where = IN + history.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]+", "-");
    return everyTime ? where : hasAPlace ? NOW_AND_THEN : NOW_AND_THEN + "-" + where;
  }

  /**
   * The id that release 1.1 gave to the fault with this stack. It named the first frame outside
   * Spark's packages, though that was a library's, and left in some of what compilers add.
   */
  public static String inReleaseOneOne(String id, @Nullable String stack) {
    Matcher thrown = THROWN.matcher(id);
    if (stack == null || !thrown.matches()) {
      return id;
    }
    String place =
        Frames.ofAnyLibrary(stack).stream()
            .findFirst()
            .orElse("")
            .replaceFirst("\\(.*", "")
            .replaceFirst("(?:lambda|\\$anonfun)\\$(\\w+)\\$[^.]*$", "$1")
            .replaceFirst(".*?(\\w+(\\$\\d*)*\\.[^.]+)$", "-in-$1")
            .replaceAll("\\$\\d+|[^\\w.-]", "");
    return thrown.group(1)
        + place
        + thrown.group(2).replaceFirst("^/" + IN + "[^/]*", "/" + NOW_AND_THEN);
  }

  /** Whether the stored id stands for the fault, in this release's words or in those of 1.1. */
  public static boolean covers(String stored, Fault fault) {
    return covers(stored, fault.id())
        || covers(stored, inReleaseOneOne(fault.id(), fault.counterexample().stackTrace()));
  }

  /**
   * The id of a fault that needs this size. One digit of it is kept, so that runs agree.
   *
   * @param fewRows whether most rows beyond that size still arrive as they should
   */
  public static String sized(String id, int size, boolean fewRows) {
    int rounded = new BigDecimal(size, new MathContext(1, RoundingMode.DOWN)).intValue();
    return id + (fewRows ? "/at-" : "/from-") + rounded;
  }

  /** Whether the stored id names this fault, or one like it that is not much milder. */
  public static boolean covers(String stored, String fault) {
    Matcher now = SIZED.matcher(fault);
    if (!now.matches()) {
      return stored.equals(fault) || stored.equals(fault.replace("/" + NOW_AND_THEN + "-", "/"));
    }
    Matcher before = SIZED.matcher(stored);
    return before.matches()
        ? unsized(before).equals(unsized(now))
            && 2 * sizeIn(now) > sizeIn(before)
            && (before.group(2).equals("from") || now.group(2).equals("at"))
        : stored.equals(unsized(now)) && sizeIn(now) >= SMALLEST_UNSTATED_SIZE;
  }

  public static boolean isSized(String id) {
    return SIZED.matcher(id).matches();
  }

  private static String unsized(Matcher id) {
    return id.group(1) + (id.group(4) == null ? "" : id.group(4));
  }

  private static int sizeIn(Matcher id) {
    return Integer.parseInt(id.group(3));
  }
}
