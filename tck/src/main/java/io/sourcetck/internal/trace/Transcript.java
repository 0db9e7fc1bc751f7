package io.sourcetck.internal.trace;

import static java.util.Objects.requireNonNull;

import io.sourcetck.ability.Transactions.Transaction;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What a program without the kit must know, beside a real query's events, to do the same. No check
 * reads it.
 */
public record Transcript(List<Line> lines) {
  public static final Transcript NONE = new Transcript(List.of());

  private static final Set<String> QUESTIONS =
      Set.of(
          "delivery",
          "goneAmong",
          "olderSpelling",
          "openResources",
          "operations",
          "retracts",
          "startsAtLatest",
          "toleratesLoss",
          "valuesOf");

  /** A note, and how many events came before it. */
  public record Line(int at, Note note) {}

  /** One thing that was done or seen. */
  public sealed interface Note {}

  /** A fixture is about to be made. Its store shows a change after this lag. */
  public record Opening(String name, String directory, Duration lag) implements Note {}

  /**
   * The fixture's stream was loaded.
   *
   * @param loader the method of {@code DataStreamReader} that takes {@code address}
   * @param relation the class of the stream's plan
   * @param forcedToV1 the provider whose V2 stream the session has switched off, or nothing
   */
  public record Loaded(
      String loader,
      String address,
      boolean takesSchema,
      boolean isBare,
      String relation,
      String forcedToV1)
      implements Note {}

  /**
   * The fixture was called.
   *
   * @param target a transaction that the fixture has returned, or null for the fixture itself
   */
  public record Called(
      Class<?> ability,
      @Nullable Object target,
      String method,
      List<Object> arguments,
      @Nullable Object result)
      implements Note {}

  /**
   * What a ready-made store has done or would do, in the subject's language.
   *
   * @param form has {@code %s} for each value
   * @param values a string or a map of them is the user's text, and a supplier gives the kit's own
   */
  public record Code(Part part, String form, List<Object> values) implements Note {}

  /** Where code goes. */
  public enum Part {
    /** An expression for the subject's class. */
    SUBJECT,
    STEP,
    STREAM,
    ID,
    CLOSE
  }

  /** Notes that hold nothing more. */
  public enum Mark implements Note {
    /** The query's other source has got a new offset. */
    TICK,
    /** A ready-made store has run the user's own code. */
    USERS_CODE,
    /** Its operations are the user's own code. */
    USERS_OPERATIONS,
    /** The kit has done what no fixture can be told to. */
    KITS_OWN
  }

  public <N extends Note> List<N> all(Class<N> type) {
    return lines.stream().map(Line::note).filter(type::isInstance).map(type::cast).toList();
  }

  /** Whether a call of an ability can make a difference to a stream. */
  public static boolean matters(Method method) {
    return method.getDeclaringClass() != Object.class && !QUESTIONS.contains(method.getName());
  }

  /** The fixture, with each call that matters noted once it has returned. */
  public static <A> A listeningTo(A fixture, Class<A> ability, Consumer<Note> notes) {
    return ability.cast(
        Proxy.newProxyInstance(
            ability.getClassLoader(),
            new Class<?>[] {ability},
            (proxy, method, given) -> {
              Object result;
              try {
                result = method.invoke(fixture, given);
              } catch (InvocationTargetException e) {
                throw requireNonNull(e.getCause());
              }
              if (matters(method)) {
                List<Object> arguments = given == null ? List.of() : List.of(given);
                Object target = ability == Transaction.class ? fixture : null;
                notes.accept(new Called(ability, target, method.getName(), arguments, result));
              }
              return result instanceof Transaction open
                  ? listeningTo(open, Transaction.class, notes)
                  : result;
            }));
  }
}
