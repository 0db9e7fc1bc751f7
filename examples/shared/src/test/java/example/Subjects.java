package example;

import io.sourcetck.Settings;
import java.util.Map;

/** What the connectors' subjects share. */
final class Subjects {
  private Subjects() {}

  static Settings named(String name, Map<String, String> sparkSettings) {
    Settings settings = Settings.defaults().withName(name);
    for (Map.Entry<String, String> setting : sparkSettings.entrySet()) {
      settings = settings.withSparkConf(setting.getKey(), setting.getValue());
    }
    return settings;
  }
}
