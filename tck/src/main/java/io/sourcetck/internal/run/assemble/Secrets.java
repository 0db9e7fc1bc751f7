package io.sourcetck.internal.run.assemble;

import io.sourcetck.internal.config.Config;
import io.sourcetck.internal.config.Target;
import io.sourcetck.internal.execute.context.RunSecrets;
import io.sourcetck.internal.reproduce.Reproductions;
import io.sourcetck.internal.run.explore.RunResult;
import io.sourcetck.internal.trace.Event.Starting;
import io.sourcetck.report.internal.MachinePaths;
import io.sourcetck.report.internal.Redactor;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.StringUtils;

/** What the report of a run must not show. */
final class Secrets {
  private static final String BLANK = "\\$?\\{\\w+}";

  private Secrets() {}

  /** A timeline shows the options with which the kit chose a limit or a start. */
  static Redactor of(Target target, RunResult result) {
    List<String> chosen =
        result.faults().values().stream()
            .flatMap(fault -> fault.anomaly().evidence().all(Starting.class))
            .flatMap(start -> start.options().keySet().stream())
            .toList();
    return RunSecrets.of(target.config(), result.options(), chosen);
  }

  /** A program cannot do with a masked text, so it shows one whole or not at all. */
  static Reproductions.Censor censorOf(Target target, RunResult result) {
    Redactor redactor = of(target, result);
    UnaryOperator<String> paths = withoutMachinePaths(target.config());
    return new Reproductions.Censor() {
      @Override
      public boolean shows(String text) {
        return text.equals(paths.apply(redactor.text(text)));
      }

      @Override
      public boolean shows(String key, String value) {
        return redactor.options(Map.of(key, value)).containsValue(value) && shows(value);
      }
    };
  }

  /** Whether a command may show a flag's value, in which a blank or a variable tells nothing. */
  static BiPredicate<String, String> inCommands(Target target, RunResult result) {
    Redactor redactor = of(target, result);
    return (flag, typed) -> {
      String value = StringUtils.substringAfter(typed, "=").replaceAll(BLANK, "");
      boolean isAnOption = (flag.endsWith("option") || flag.equals("conf")) && !value.isEmpty();
      return redactor.text(typed).equals(typed)
          && (!isAnOption
              || redactor
                  .options(Map.of(StringUtils.substringBefore(typed, "="), value))
                  .containsValue(value));
    };
  }

  static UnaryOperator<String> withoutMachinePaths(Config config) {
    Map<Path, String> names = new HashMap<>();
    names.put(Path.of(System.getProperty("java.io.tmpdir")), "<tmp>");
    config.get(Config.WORK_DIRECTORY).ifPresent(folder -> names.put(folder, "<tmp>"));
    names.put(Path.of("").toAbsolutePath(), "<project>");
    names.putIfAbsent(Path.of(System.getProperty("user.home")), "<home>");
    return MachinePaths.naming(names);
  }
}
