package example;

import io.sourcetck.FixtureContext;
import io.sourcetck.Settings;
import io.sourcetck.SourceFixture;
import io.sourcetck.ability.Outages;
import io.sourcetck.junit.SourceConformanceTest;
import io.sourcetck.store.ReadyStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

class FileSourceTest extends SourceConformanceTest {
  private static final ReadyStore FILES =
      ReadyStore.writer("json")
          .withOption("path", "{dir}")
          .withOption("recursiveFileLookup", "true")
          .withOption("mode", "FAILFAST")
          .withToleratedLoss(false)
          .with(Outages.class, store -> new Unmounted(Path.of(store.fill("{dir}"))));

  @Override
  public Settings settings() {
    return Settings.defaults()
        .withName("file")
        .withLimitOption("maxFilesPerTrigger", Integer.MAX_VALUE)
        .withWaiver("retention-of-unread/lost-rows/unread-expiry", "A deleted file is skipped")
        .withWaiver("outage-is-exact-or-fails/lost-rows/outage", "A file that is away is skipped");
  }

  @Override
  public SourceFixture newFixture(FixtureContext context) {
    return FILES.newFixture(context);
  }

  /** As when a share is not mounted. */
  private record Unmounted(Path folder) implements Outages {
    @Override
    public void beginOutage() throws IOException {
      Files.move(folder, folder.resolveSibling("away"));
    }

    @Override
    public void endOutage() throws IOException {
      Files.move(folder.resolveSibling("away"), folder);
    }
  }
}
