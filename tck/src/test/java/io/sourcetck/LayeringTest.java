package io.sourcetck;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import io.sourcetck.report.Gate;
import io.sourcetck.report.Report;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Data flows one way: plan, execute, trace, check, diagnose, run, report. */
class LayeringTest {
  private static final JavaClasses KIT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("io.sourcetck");

  @Test
  void eachStageSeesOnlyTheValuesOfTheOneBefore() {
    layeredArchitecture()
        .consideringOnlyDependenciesInLayers()
        .layer("plan")
        .definedBy("..internal.plan")
        .layer("execute")
        .definedBy("..internal.execute..")
        .layer("trace")
        .definedBy("..internal.trace")
        .layer("model")
        .definedBy("..internal.model")
        .layer("check")
        .definedBy("..internal.check")
        .layer("compose")
        .definedBy("..internal.compose")
        .layer("feature")
        .definedBy("..internal.feature")
        .layer("diagnose")
        .definedBy("..internal.diagnose")
        .layer("reproduce")
        .definedBy("..internal.reproduce")
        .layer("run")
        .definedBy("..internal.run", "..run.explore", "..run.assemble")
        .layer("front")
        .definedBy(
            "io.sourcetck.junit",
            "io.sourcetck.jqwik",
            "..internal.jupiter",
            "..internal.cli",
            "..internal.python")
        .whereLayer("plan")
        .mayNotAccessAnyLayer()
        .whereLayer("trace")
        .mayOnlyAccessLayers("plan")
        .whereLayer("model")
        .mayOnlyAccessLayers("plan", "trace")
        .whereLayer("execute")
        .mayOnlyAccessLayers("plan", "trace", "model")
        .whereLayer("check")
        .mayOnlyAccessLayers("plan", "trace", "model")
        .whereLayer("compose")
        .mayOnlyAccessLayers("plan", "trace", "model")
        .whereLayer("feature")
        .mayOnlyAccessLayers("plan", "trace", "model", "check", "compose")
        .whereLayer("reproduce")
        .mayOnlyBeAccessedByLayers("run")
        .whereLayer("run")
        .mayOnlyBeAccessedByLayers("front")
        .whereLayer("front")
        .mayNotBeAccessedByAnyLayer()
        .check(KIT);
  }

  @Test
  void internalPackagesFormNoCycle() {
    slices().matching("io.sourcetck.internal.(**)").should().beFreeOfCycles().check(KIT);
  }

  @Test
  void reportAndGateAreInNoCircleWithTheClassesThatTheyCall() {
    for (Class<?> facade : List.of(Report.class, Gate.class)) {
      Set<JavaClass> reached = new HashSet<>();
      reach(KIT.get(facade), reached);
      assertThat(reached).as("what %s calls", facade).doesNotContain(KIT.get(facade));
    }
  }

  /** A nested class belongs to the class around it, and is not followed. */
  private static void reach(JavaClass from, Set<JavaClass> reached) {
    from.getDirectDependenciesFromSelf().stream()
        .map(Dependency::getTargetClass)
        .filter(
            target ->
                target.getPackageName().startsWith("io.sourcetck")
                    && !target.getName().startsWith(from.getName() + "$"))
        .toList()
        .forEach(
            target -> {
              if (reached.add(target)) {
                reach(target, reached);
              }
            });
  }

  @Test
  void historiesTracesAndChecksKnowNeitherSparkNorFiles() {
    noClasses()
        .that()
        .resideInAnyPackage(
            "..internal.plan",
            "..internal.trace",
            "..internal.model",
            "..internal.check",
            "..internal.compose",
            "..internal.feature")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.apache..", "scala..", "java.nio.file..")
        .check(KIT);
  }

  @Test
  void reflectionOnSparkIsInOneClass() {
    noClasses()
        .that()
        .resideInAnyPackage("..internal.execute..")
        .and()
        .haveNameNotMatching(".*\\.SparkVersions(\\$.*)?")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("java.lang.reflect", "org.apache.commons.lang3.reflect")
        .check(KIT);
  }

  @Test
  void librariesStayWhereTheyBelong() {
    Map.of(
            "net.jqwik..",
            "io.sourcetck..(plan|jqwik)",
            "picocli..",
            "..internal.cli",
            "org.junit.jupiter..",
            "io.sourcetck..(junit|jupiter)")
        .forEach(
            (library, home) ->
                classes()
                    .that()
                    .resideOutsideOfPackage(home)
                    .should()
                    .onlyDependOnClassesThat()
                    .resideOutsideOfPackage(library)
                    .check(KIT));
  }
}
