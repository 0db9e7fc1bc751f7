package io.sourcetck.internal.python;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.sourcetck.FixtureContext;
import io.sourcetck.SourceFixture;
import io.sourcetck.SourceSubject;
import io.sourcetck.SubjectLifecycle;
import io.sourcetck.internal.execute.guard.RunProblem;
import io.sourcetck.internal.execute.store.RemoteFixture;
import io.sourcetck.internal.execute.store.StoreContext;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Makes fixtures in Python, each with exactly the abilities that its methods stand for. */
record PythonSubject(PythonObject subject, @Nullable String setupProblem)
    implements SourceSubject, SubjectLifecycle {
  @Override
  public void setUp() {
    if (setupProblem != null) {
      throw RunProblem.setup(setupProblem);
    }
    subject.call("set_up");
  }

  @Override
  public void tearDown() {
    if (setupProblem == null) {
      subject.call("tear_down");
    }
  }

  @Override
  public SourceFixture newFixture(FixtureContext context) throws ClassNotFoundException {
    PythonObject telling = subject.telling(((StoreContext) context)::note);
    JsonNode made =
        telling.callWith(
            new AtomicReference<>(context),
            "new_fixture",
            context.directory().toString(),
            context.optionSet().orElse(""),
            context.options());
    List<Class<?>> interfaces = new ArrayList<>(List.of(RemoteFixture.class));
    for (JsonNode name : made.get("interfaces")) {
      interfaces.add(Class.forName("io.sourcetck." + name.asText()));
    }
    PythonFixture fixture = new PythonFixture(telling.at(made.get("number")));
    return (SourceFixture)
        Proxy.newProxyInstance(
            getClass().getClassLoader(),
            interfaces.toArray(Class<?>[]::new),
            (proxy, method, arguments) -> forward(fixture, method, arguments));
  }

  /** By name, since a read-only fixture's interface declares some of the methods again. */
  private static @Nullable Object forward(
      PythonFixture fixture, Method method, Object @Nullable [] arguments) throws Throwable {
    try {
      return PythonFixture.class
          .getMethod(method.getName(), method.getParameterTypes())
          .invoke(fixture, arguments);
    } catch (InvocationTargetException e) {
      throw requireNonNull(e.getCause());
    }
  }
}
