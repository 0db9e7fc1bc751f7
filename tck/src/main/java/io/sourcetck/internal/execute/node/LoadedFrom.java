package io.sourcetck.internal.execute.node;

import io.sourcetck.internal.reach.Attachment;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/** Asks whether the other JVM has loaded any class from these jars or folders. */
public record LoadedFrom(List<File> entries) implements NodeCall<Boolean> {
  @Override
  public Boolean answerOn(Node node) {
    List<Path> real = entries.stream().map(LoadedFrom::realPath).toList();
    return Stream.<Class<?>>of(Attachment.handle().getAllLoadedClasses())
        .flatMap(type -> Stream.ofNullable(type.getProtectionDomain().getCodeSource()))
        .flatMap(source -> Stream.ofNullable(FileUtils.toFile(source.getLocation())))
        .anyMatch(place -> real.contains(place.toPath()));
  }

  private static Path realPath(File entry) {
    try {
      return entry.toPath().toRealPath();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
