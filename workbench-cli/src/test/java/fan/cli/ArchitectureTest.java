package fan.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import fan.cost.CostModel;
import fan.cost.machine.QuickEstimate;
import fan.language.check.Checker;
import fan.language.interpret.Interpreter;
import fan.language.laws.Prover;
import fan.rewrite.Rewriter;
import org.junit.jupiter.api.Test;

/** Holds the directions in which the modules may read each other. */
class ArchitectureTest {
  private static final String[] FRONT_ENDS = {"fan.cli..", "fan.ui.."};

  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .withImportOption(location -> !location.contains("-tests.jar"))
          .importPackages("fan");

  @Test
  void modulesReadOnlyThoseBelowThem() {
    layeredArchitecture()
        .consideringOnlyDependenciesInLayers()
        .ensureAllClassesAreContainedInArchitecture()
        .layer("language")
        .definedBy("fan.language..")
        .layer("engine")
        .definedBy("fan.rewrite..")
        .layer("catalog")
        .definedBy("fan.catalog..")
        .layer("plan")
        .definedBy("fan.plan..")
        .layer("cost")
        .definedBy("fan.cost..")
        .layer("runtime")
        .definedBy("fan.runtime..")
        .layer("core")
        .definedBy("fan.core..")
        .optionalLayer("studies")
        .definedBy("fan.studies..")
        .layer("window")
        .definedBy("fan.ui..")
        .layer("command")
        .definedBy("fan.cli..")
        .whereLayer("language")
        .mayNotAccessAnyLayer()
        .whereLayer("engine")
        .mayOnlyAccessLayers("language")
        .whereLayer("catalog")
        .mayOnlyAccessLayers("language", "engine")
        .whereLayer("plan")
        .mayOnlyAccessLayers("language")
        .whereLayer("cost")
        .mayOnlyAccessLayers("language", "plan")
        .whereLayer("runtime")
        .mayOnlyAccessLayers("language", "plan")
        .whereLayer("core")
        .mayOnlyAccessLayers("language", "engine", "catalog", "plan", "cost", "runtime")
        .whereLayer("studies")
        .mayOnlyAccessLayers("language", "engine", "cost", "core")
        .whereLayer("window")
        .mayOnlyAccessLayers("language", "engine", "cost", "core")
        .whereLayer("command")
        .mayOnlyAccessLayers("language", "engine", "cost", "core", "window")
        .check(PRODUCT);
  }

  @Test
  void frontEndsLeaveTheWorkToTheCore() {
    noClasses()
        .that()
        .resideInAnyPackage(FRONT_ENDS)
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(
            Checker.class,
            Prover.class,
            Interpreter.class,
            Rewriter.class,
            CostModel.class,
            QuickEstimate.class)
        .orShould()
        .dependOnClassesThat()
        .resideInAnyPackage("fan.rewrite.search..", "fan.rewrite.script..", "fan.rewrite.file..")
        .check(PRODUCT);
  }

  @Test
  void onlyTheWindowNeedsJavaFx() {
    noClasses()
        .that()
        .resideOutsideOfPackage("fan.ui..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("javafx..")
        .check(PRODUCT);
  }
}
