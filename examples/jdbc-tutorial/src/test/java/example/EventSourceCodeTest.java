package example;

import io.sourcetck.junit.SourceArchitectureTest;
import java.util.List;

class EventSourceCodeTest extends SourceArchitectureTest {
  @Override
  protected List<String> packages() {
    return List.of("example");
  }

  @Override
  protected boolean failsOn(String ruleId) {
    return true;
  }
}
