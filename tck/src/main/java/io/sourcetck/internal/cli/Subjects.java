package io.sourcetck.internal.cli;

import io.sourcetck.SourceSubject;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.util.Objects;

/** Makes a subject from the name of its class. */
final class Subjects {
  private Subjects() {}

  static SourceSubject load(String name) {
    try {
      Constructor<? extends SourceSubject> constructor =
          subjectClass(name).getDeclaredConstructor();
      constructor.setAccessible(true);
      return constructor.newInstance();
    } catch (NoSuchMethodException e) {
      throw new CommandException(name + " needs a constructor with no parameters.", e);
    } catch (InvocationTargetException | ExceptionInInitializerError e) {
      throw new CommandException(
          "Creating " + name + " failed: " + Objects.requireNonNullElse(e.getCause(), e), e);
    } catch (ReflectiveOperationException | LinkageError e) {
      throw new CommandException(
          "Cannot load " + name + " with this class path, Spark and Java: " + e, e);
    }
  }

  private static Class<? extends SourceSubject> subjectClass(String name) {
    Class<?> type = find(name, name);
    if (!SourceSubject.class.isAssignableFrom(type)) {
      throw new CommandException(name + " does not implement io.sourcetck.SourceSubject.");
    }
    if (Modifier.isAbstract(type.getModifiers())) {
      throw new CommandException(name + " is abstract: name a class that can be created.");
    }
    return type.asSubclass(SourceSubject.class);
  }

  /** Takes {@code Outer.Nested} as well as {@code Outer$Nested}, which a shell would mangle. */
  private static Class<?> find(String binaryName, String asGiven) {
    try {
      // spark-submit offers its --jars through the context loader alone.
      return Class.forName(binaryName, false, Thread.currentThread().getContextClassLoader());
    } catch (ClassNotFoundException e) {
      int dot = binaryName.lastIndexOf('.');
      if (dot < 0) {
        throw new CommandException(
            "Class " + asGiven + " is not on the class path: check its full name and --classpath.",
            e);
      }
      return find(binaryName.substring(0, dot) + '$' + binaryName.substring(dot + 1), asGiven);
    }
  }
}
