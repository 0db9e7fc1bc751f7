package io.sourcetck.internal.execute.context;

import static java.util.Objects.requireNonNull;

import io.sourcetck.internal.plan.Capability;
import io.sourcetck.report.Connector;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What has been found out about the store and its connector, for all the fixtures of a run. */
public final class OfTheStore {
  private final Map<Object, Object> found = new HashMap<>();
  private final Map<Capability, String> lacks = new ConcurrentHashMap<>();
  private volatile @Nullable String limitOfValues;
  private volatile boolean avoidsSpaces;
  private volatile @Nullable Connector connector;

  /** A store that could not be made may be one that takes no space in its path. */
  public void avoidSpaces() {
    avoidsSpaces = true;
  }

  public boolean avoidsSpaces() {
    return avoidsSpaces;
  }

  /** The run's first stream counts. */
  public void sawConnector(Supplier<Connector> described) {
    if (connector == null) {
      connector = described.get();
    }
  }

  public @Nullable Connector connector() {
    return connector;
  }

  /** Asks only the first time. */
  public synchronized <T> T once(Object question, Class<T> type, Callable<T> ask) throws Exception {
    if (!found.containsKey(question)) {
      found.put(question, ask.call());
    }
    return type.cast(requireNonNull(found.get(question)));
  }

  /** The reason counts only if nothing else supplies the capability. */
  public void explainLack(Capability capability, String why) {
    lacks.put(capability, why);
  }

  Map<Capability, String> lacks() {
    return Map.copyOf(lacks);
  }

  public void limitValues(String which) {
    limitOfValues = which;
  }

  /** The values that the store cannot hold. */
  public Optional<String> limitOfValues() {
    return Optional.ofNullable(limitOfValues);
  }
}
