package io.sourcetck.internal.reach;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.instrument.Instrumentation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/** Gets this JVM's {@link Instrumentation}, once. */
public final class Attachment {
  private static final int MOST_SECONDS = 30;

  /** These would give the child its parent's debugger port or agents. */
  private static final List<String> NOT_INHERITED =
      List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");

  /** Once it is attached, a loader above the kit's has the class, from a jar that is gone. */
  private static final byte[] CODE_OF_THE_AGENT = codeOfTheAgent();

  private static @Nullable CompletableFuture<Instrumentation> handle;

  private Attachment() {}

  /** Returns at once, so that this can go on while Spark starts. */
  static synchronized void begin() {
    if (handle == null) {
      handle =
          CompletableFuture.supplyAsync(
              () -> loaded().orElseGet(Attachment::attach),
              work -> new Thread(work, "source-tck attach").start());
    }
  }

  public static synchronized Instrumentation handle() {
    begin();
    return requireNonNull(handle).join();
  }

  /** An agent's class is the system loader's, which need not be the kit's. */
  private static Optional<Instrumentation> loaded() {
    try {
      return Optional.ofNullable(
          (Instrumentation)
              Class.forName(Agent.class.getName(), true, ClassLoader.getSystemClassLoader())
                  .getField("handle")
                  .get(null));
    } catch (ReflectiveOperationException notYet) {
      return Optional.empty();
    }
  }

  private static Instrumentation attach() {
    Path jar = null;
    try {
      jar = writeAgent(Files.createTempFile("source-tck-agent", ".jar"));
      ProcessBuilder builder =
          new ProcessBuilder(
                  Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                  "-XX:TieredStopAtLevel=1",
                  "-Xmx32m",
                  "-cp",
                  jar.toString(),
                  Agent.class.getName(),
                  Long.toString(ProcessHandle.current().pid()),
                  jar.toString())
              .redirectErrorStream(true);
      NOT_INHERITED.forEach(builder.environment()::remove);
      Process child = builder.start();
      if (!child.waitFor(MOST_SECONDS, TimeUnit.SECONDS)) {
        child.destroyForcibly();
        throw new IOException("no answer within " + MOST_SECONDS + " s");
      }
      String printed = new String(child.getInputStream().readAllBytes(), UTF_8);
      return loaded().orElseThrow(() -> new IOException(printed.lines().findFirst().orElse("")));
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException("This JVM takes no agent: " + e.getMessage(), e);
    } finally {
      FileUtils.deleteQuietly(jar == null ? null : jar.toFile());
    }
  }

  static Path writeAgent(Path jar) throws IOException {
    Manifest manifest = new Manifest();
    Attributes attributes = manifest.getMainAttributes();
    attributes.put(Attributes.Name.MANIFEST_VERSION, "1.0");
    attributes.putValue("Premain-Class", Agent.class.getName());
    attributes.putValue("Agent-Class", Agent.class.getName());
    attributes.putValue("Can-Retransform-Classes", "true");
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar), manifest)) {
      out.putNextEntry(new JarEntry(Agent.class.getName().replace('.', '/') + ".class"));
      out.write(CODE_OF_THE_AGENT);
    }
    return jar;
  }

  private static byte[] codeOfTheAgent() {
    try (InputStream code = requireNonNull(Attachment.class.getResourceAsStream("Agent.class"))) {
      return code.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
