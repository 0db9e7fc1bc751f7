package io.sourcetck.internal.execute.node;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.sourcetck.internal.config.ClassPath;
import io.sourcetck.report.Report;
import java.io.File;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/**
 * How another JVM differs from the first.
 *
 * @param hasExecutor whether its tasks run in yet another
 * @param firstEntries what comes before the first JVM's class path
 */
public record NodeKind(boolean inOtherZone, boolean hasExecutor, List<Path> firstEntries) {
  public static NodeKind earlierRelease(List<Path> classPath) {
    return new NodeKind(false, false, classPath);
  }

  public boolean isAnEarlierRelease() {
    return !firstEntries.isEmpty();
  }

  public NodeKind withoutExecutor() {
    return new NodeKind(inOtherZone, false, firstEntries);
  }

  /**
   * The jars of two Sparks do not mix, so a release with its own gets only the kit and its ArchUnit
   * from here.
   */
  ClassPath classPath() throws IOException {
    ClassPath first = new ClassPath(firstEntries);
    if (first.sparkVersion().isEmpty()) {
      return first.followedBy(ofThisJvm());
    }
    return first.followedBy(
        new ClassPath(
            Stream.of(NodeKind.class, Report.class, ClassFileImporter.class)
                .map(
                    type ->
                        FileUtils.toFile(type.getProtectionDomain().getCodeSource().getLocation())
                            .toPath())
                .toList()));
  }

  /**
   * Under spark-submit and sbt, the user's jars are in a class loader and not on the class path.
   */
  private static ClassPath ofThisJvm() throws IOException {
    List<Path> loaded =
        Stream.iterate(
                Thread.currentThread().getContextClassLoader(),
                Objects::nonNull,
                ClassLoader::getParent)
            .flatMap(
                loader ->
                    loader instanceof URLClassLoader jars
                        ? Stream.of(jars.getURLs())
                        : Stream.empty())
            .flatMap(url -> Stream.ofNullable(FileUtils.toFile(url)))
            .map(File::toPath)
            .toList();
    return ClassPath.parse(System.getProperty("java.class.path")).followedBy(new ClassPath(loaded));
  }
}
