package io.sourcetck.zoo;

import static org.assertj.core.api.Assertions.assertThat;

import io.sourcetck.FixtureContext;
import io.sourcetck.SourceFixture;
import io.sourcetck.SourceSubject;
import io.sourcetck.internal.execute.spark.SparkHost;
import io.sourcetck.report.Reproduction;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import javax.tools.ToolProvider;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.sql.SparkSession;

/** What a reproduction printed, and its status. It runs in this JVM, which saves Spark's start. */
record Reproduced(int status, String output) {
  private static final Path CLASSES = Path.of("target", "zoo-reproductions");
  private static SourceSubject current;

  static Reproduced on(SourceSubject subject, Reproduction program) {
    current = subject;
    System.setProperty("REPRODUCE_SUBJECT", Current.class.getName());
    SparkSession.setActiveSession(SparkHost.newSession(Map.of()));
    ClassLoader own = Thread.currentThread().getContextClassLoader();
    PrintStream console = System.out;
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    try (URLClassLoader loader =
        new URLClassLoader(new URL[] {compiled(program).toUri().toURL()}, own)) {
      System.setOut(new PrintStream(output, true));
      Class<?> main = loader.loadClass(program.file().replace(".java", ""));
      return new Reproduced((int) main.getMethod("status").invoke(null), output.toString());
    } catch (Exception e) {
      return ExceptionUtils.rethrow(e);
    } finally {
      System.setOut(console);
      Thread.currentThread().setContextClassLoader(own);
      SparkSession.clearActiveSession();
    }
  }

  private static Path compiled(Reproduction program) throws Exception {
    Path folder = Files.createTempDirectory(Files.createDirectories(CLASSES), "");
    Path file = Files.writeString(folder.resolve(program.file()), program.source());
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    int status =
        ToolProvider.getSystemJavaCompiler().run(null, null, errors, "-proc:none", file.toString());
    assertThat(status).as("%s", errors).isZero();
    return folder;
  }

  /** A zoo subject has arguments, and a reproduction can make only a class without any. */
  static final class Current implements SourceSubject {
    @Override
    public SourceFixture newFixture(FixtureContext context) throws Exception {
      return current.newFixture(context);
    }
  }
}
