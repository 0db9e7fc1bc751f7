package io.sourcetck.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.sourcetck.report.internal.Catalogue;
import io.sourcetck.report.internal.MatrixPage;
import io.sourcetck.report.internal.ReportPage;
import io.sourcetck.report.internal.Site;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogType;

/** Opens the pages in Chromium, and leaves them with screenshots in target/browser/pages. */
class BrowserTest {
  private static final Path PAGES = Path.of("target/browser/pages").toAbsolutePath();

  private static ChromeDriver browser;

  enum View {
    DESKTOP(1000, "screen", "light"),
    DARK(1000, "screen", "dark"),
    PHONE(375, "screen", "light"),
    PRINT(720, "print", "dark");

    private final int width;
    private final String media;
    private final String scheme;

    View(int width, String media, String scheme) {
      this.width = width;
      this.media = media;
      this.scheme = scheme;
    }
  }

  @BeforeAll
  static void start() throws IOException {
    Files.createDirectories(PAGES);
    ChromeOptions options = new ChromeOptions().setBinary(onPath("chromium"));
    options.addArguments(
        "--headless",
        "--hide-scrollbars",
        "--disable-gpu",
        "--disable-quic",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox"); // Chromium does not start as root otherwise.
    }
    File driver = onPath("chromedriver");
    browser =
        new ChromeDriver(
            new ChromeDriverService.Builder().usingDriverExecutable(driver).build(), options);
  }

  @AfterAll
  static void stop() {
    if (browser != null) {
      browser.quit();
    }
  }

  @ParameterizedTest
  @EnumSource
  void passingPage(View view) throws IOException {
    open("passing", ReportPage.render(Samples.passing().report()), view);
    assertThat(text("h1"))
        .isEqualToIgnoringWhitespace("LogSubject is conformant 6 of 7 areas tried");
    assertThat(text("#coverage")).contains("Tried: core, another node", "Not tried: retention");
    assertThat(text("#not-tried")).contains("retention-of-unread", "Implement Retention");
    assertThat(browser.findElements(By.id("findings"))).isEmpty();
  }

  @ParameterizedTest
  @EnumSource
  void failingPage(View view) throws IOException {
    open("failing", ReportPage.render(Samples.failing().report()), view);
    assertThat(text("h1")).startsWith("LogSubject is nonconformant");
    assertThat(text(".failing")).contains("read (A, B]", "3 extra", "4-9 missing", "breaks here");
    String paper = browser.findElement(By.tagName("body")).getCssValue("background-color");
    assertThat(paper.startsWith("rgba(255, 255, 255")).as(paper).isEqualTo(view != View.DARK);
  }

  @ParameterizedTest
  @EnumSource
  void pageWithSeveralFaults(View view) throws IOException {
    open("faults", ReportPage.render(SampleFaults.several().report()), view);
    assertThat(text("main")).contains("Not tried", "limits", SampleFaults.CUT_SHORT);
    assertThat(text("#finding-commit-bounds")).contains(SampleFaults.LOST.id(), "2 missing");
    assertThat(text("#finding-commit-bounds-2")).contains(SampleFaults.THREW.id());
  }

  @ParameterizedTest
  @EnumSource
  void matrixOfTwentyReportsLeadsToAFindingAndBack(View view) throws IOException {
    List<Path> files = new ArrayList<>();
    for (int i = 0; i < 20; i++) {
      Samples run = i == 17 ? SampleFaults.having(SampleFaults.LOST) : Samples.passing();
      run.named("QueueSubject" + i / 2).onSpark(i % 2 == 0 ? "3.5.10" : "4.3.0");
      files.add(run.storeIn(PAGES.resolve("stored/" + i)).resolve("report.json"));
    }
    Site.copyTo(files, PAGES.resolve("site"));
    open("matrix", PAGES.resolve("site/matrix.html"), view);
    assertThat(
            number(
                "Math.max(...[...document.querySelectorAll('td')].map(cell => Math.floor(cell.getBoundingClientRect().right)))"))
        .isLessThanOrEqualTo(view.width);
    if (view == View.PRINT) {
      return;
    }

    resize(view.width, 800);
    WebElement cell = browser.findElement(By.cssSelector("td[data-is=failed] a"));
    assertThat(cell.getAccessibleName()).contains("QueueSubject8 on Spark 4.3.0");
    cell.click();
    assertThat(text("h1")).startsWith("QueueSubject8 is nonconformant");
    assertThat(text(":target")).contains(SampleFaults.LOST.id());
    assertThat(number("Math.round(document.querySelector(':target').getBoundingClientRect().top)"))
        .isBetween(0L, 200L);
    browser.findElement(By.cssSelector("nav a[href*=matrix]")).click();
    assertThat(text("h1")).isEqualTo("Conformance matrix");
  }

  @ParameterizedTest
  @EnumSource
  void waivedPartialInconclusiveStrictAndNotedPagesSayWhatTheyAre(View view) throws IOException {
    Problem problem = new Problem(Problem.Party.FIXTURE, "append threw", "Boom\n\tat Store.add");

    expect(
        "waived",
        SampleFaults.having(SampleFaults.waived(SampleFaults.LOST)),
        view,
        "is partial",
        "Every failure is waived.");
    assertThat(text("#finding-commit-bounds")).contains("waived", "the vendor knows");
    expect("partial", Samples.passing().readOnly(), view, "is partial", "could not be fed");
    expect(
        "inconclusive",
        Samples.passing()
            .with(Samples.RANGE, Status.INCONCLUSIVE)
            .endedAtTheFirstFault()
            .problem(problem),
        view,
        "is inconclusive",
        "This is not a pass.",
        "stopped after 3 of 60 histories, because");
    assertThat(text("#problem")).contains("The fixture failed", "append threw");
    expect(
        "strict",
        Samples.passing().with(Samples.IDLE, Status.NOTED).strict(),
        view,
        "is nonconformant",
        "Strict mode refuses");
    expect(
        "noted",
        Samples.passing().with(Samples.IDLE, Status.NOTED),
        view,
        "is conformant",
        "A note is");
    assertThat(text("header")).doesNotContain("Every rule");
  }

  private static void expect(String name, Samples run, View view, String... inTheHeader)
      throws IOException {
    open(name, ReportPage.render(run.report()), view);
    assertThat(text("header")).contains(inTheHeader);
  }

  @Test
  void blockedRuleLeadsToTheFaultWhoseBugReportCanBeCopied() throws IOException {
    Path folder =
        SampleFaults.having(SampleFaults.reproduced(SampleFaults.LOST, "class Reproduce<T> {}"))
            .connector(Map.of("topic", "orders"))
            .blocked(Samples.OUTAGE, SampleFaults.COMMITS)
            .storeIn(PAGES.resolve("handed-over"));
    open("handed-over", folder.resolve("report.html"), View.PHONE);

    browser.findElement(By.cssSelector("#not-tried a")).click();
    browser.findElement(By.cssSelector(":target .copy summary")).click();
    browser.findElement(By.tagName("textarea")).sendKeys(Keys.chord(Keys.CONTROL, "a"));

    assertThat((String) browser.executeScript("return getSelection().toString()"))
        .contains("class Reproduce<T> {}")
        .satisfies(
            copied ->
                assertThat(folder.resolve("bug-commit-bounds.md")).content().startsWith(copied));
    assertThat(browser.findElements(By.linkText("Reproduce.java"))).hasSize(1);
  }

  @ParameterizedTest
  @EnumSource(names = {"DESKTOP", "PHONE"})
  void largeMatrixLeadsWithItsFailures(View view) throws IOException {
    String longName = "OrdersOfTheNorthernWarehouseThroughTheChangeFeed-with-a-tiny-limit";
    List<MatrixPage.Entry> entries = new ArrayList<>();
    for (int i = 0; i < 24; i++) {
      Samples run = Samples.passingUnder(i == 0 ? 1 : 3).named(i == 3 ? longName : "Queue" + i);
      if (i % 2 == 1) {
        run.with(SampleFaults.broken(SampleFaults.LOST));
        Catalogue.latest().rules().stream()
            .skip(53)
            .forEach(rule -> run.blocked(rule.id(), SampleFaults.COMMITS));
      }
      entries.add(
          new MatrixPage.Entry(run.connector(Map.of("topic", "orders")).report(), i + ".html"));
    }
    open("large-matrix", MatrixPage.render(entries), view);

    assertThat(text("main")).contains("Reports 21 to 24", longName);
    // One for each report, two for each failure, and the way to the rules.
    assertThat(
            number(
                "[...document.links].filter(a => a.tabIndex >= 0 && a.checkVisibility()).length"))
        .isEqualTo(24 + 2 * 12 + 1);
    if (view == View.PHONE) {
      assertThat(number("document.documentElement.scrollHeight")).isLessThan(8 * 800);
      assertThat(browser.findElements(By.cssSelector("td[data-is=failed]")))
          .hasSize(12)
          .allMatch(WebElement::isDisplayed);
      assertThat(browser.findElement(By.cssSelector("td[data-is=blocked]")).isDisplayed())
          .isFalse();
    } else {
      assertThat(
              number(
                  "[...document.querySelectorAll('thead a > *')].filter(e => e.scrollHeight > e.clientHeight).length"))
          .isZero();
      WebElement heading = browser.findElement(By.cssSelector("thead a"));
      new Actions(browser).moveToElement(heading).perform();
      assertThat(text(".whole")).contains(longName);
      heading.click();
      assertThat(text(":target")).contains(longName);
    }
  }

  @Test
  void hostileTextIsShownAndNeverRun() throws IOException {
    Report report = Samples.forgedWith(Samples.HOSTILE + "x".repeat(500));
    for (String page :
        List.of(
            ReportPage.render(report),
            MatrixPage.render(List.of(new MatrixPage.Entry(report, "report.html"))))) {
      open("hostile", page, View.PHONE);

      assertThat(browser.getTitle()).endsWith("(source-tck)");
      assertThat(browser.findElements(By.cssSelector("script, img"))).isEmpty();
      assertThat(text("main")).contains("<script>document.title='ran'</script>");
    }
  }

  private static void open(String name, String html, View view) throws IOException {
    open(name, Files.writeString(PAGES.resolve(name + ".html"), html), view);
  }

  /** Every page must fit its width, load nothing, and give the console nothing to complain of. */
  private static void open(String name, Path page, View view) throws IOException {
    resize(view.width, 800);
    Map<String, String> scheme = Map.of("name", "prefers-color-scheme", "value", view.scheme);
    browser.executeCdpCommand(
        "Emulation.setEmulatedMedia", Map.of("media", view.media, "features", List.of(scheme)));
    browser.get(page.toUri().toString());

    assertThat(number("document.documentElement.scrollWidth")).isEqualTo(view.width);
    assertThat(number("performance.getEntriesByType('resource').length")).isZero();
    assertThat(browser.manage().logs().get(LogType.BROWSER).getAll()).isEmpty();

    resize(view.width, Math.min(2000, number("document.documentElement.scrollHeight")));
    Files.write(
        PAGES.resolve(name + "-" + view + ".png"), browser.getScreenshotAs(OutputType.BYTES));
  }

  private static void resize(long width, long height) {
    browser.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
  }

  private static long number(String expression) {
    return (Long) browser.executeScript("return " + expression);
  }

  private static String text(String selector) {
    return browser.findElement(By.cssSelector(selector)).getText();
  }

  private static File onPath(String program) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator))
        .map(folder -> new File(folder, program))
        .filter(File::canExecute)
        .findFirst()
        .orElseThrow(() -> new IllegalStateException(program + " is not on the PATH"));
  }
}
