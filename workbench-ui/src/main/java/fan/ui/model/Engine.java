package fan.ui.model;

import fan.core.Checked;
import fan.core.Entry;
import fan.core.Optimized;
import fan.core.Suggestion;
import fan.core.Target;
import fan.core.Workbench;
import fan.core.run.Runner;
import fan.core.workspace.Setup;
import fan.core.workspace.Setup.RuleFile;
import fan.core.workspace.Workspace;
import fan.cost.Estimate;
import fan.cost.Gain;
import fan.cost.machine.Machine;
import fan.cost.machine.MachineFile;
import fan.cost.machine.Machines;
import fan.language.check.ClassPath;
import fan.language.source.Diagnostic;
import fan.language.source.FanException;
import fan.language.source.Source;
import fan.language.syntax.Declaration;
import fan.language.tree.Program;
import fan.rewrite.Step;
import fan.rewrite.rule.Lazy;
import fan.rewrite.rule.Rule;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The {@link Workbench}, asked in a workspace's terms, with a memory of recent texts. It is for
 * background threads alone, any number of them.
 */
final class Engine {
  private static final int TEXTS_REMEMBERED = 24;

  private record Extended(Workbench workbench, Map<RuleFile, List<Diagnostic>> unreadable) {}

  private record Compiled(Program original, Program chosen, Runner runner) {}

  /** The window's, and never a workspace's, since a file must not choose the code that runs. */
  volatile ClassPath classPath = ClassPath.NONE;

  private record Foreseen(Program program, Setup setup, List<Suggestion> suggestions) {}

  private volatile @Nullable Foreseen foreseen;
  private volatile @Nullable Compiled lastCompiled;
  private final Lazy<Workbench> workbench = new Lazy<>(Workbench::open);
  private final Map<List<RuleFile>, Extended> withRules = new ConcurrentHashMap<>();
  private final Map<String, Machine> presets = new ConcurrentHashMap<>();
  private final Map<List<Object>, Reading> readings =
      Collections.synchronizedMap(
          new LinkedHashMap<>(TEXTS_REMEMBERED, 0.75f, true) {
            @Override
            protected boolean removeEldestEntry(Map.Entry<List<Object>, Reading> eldest) {
              return size() > TEXTS_REMEMBERED;
            }
          });

  Workbench workbench() {
    return workbench.get();
  }

  Reading read(Source source) {
    ClassPath classes = classPath;
    List<Object> key = List.of(source.name(), source.text(), classes);
    Reading reading = readings.get(key);
    if (reading == null) {
      Checked checked = workbench().check(source, Entry.DEFAULT.with(classes));
      Program program = checked.program();
      reading = new Reading(source, program, checked.diagnostics(), null);
      // An imported file may change while this text does not.
      if (program != null
          && program.written().declarations().stream()
              .noneMatch(Declaration.Import.class::isInstance)) {
        readings.put(key, reading);
      }
    }
    return reading;
  }

  /** Throws the text's errors, if it has any. */
  Program program(Source source) {
    Reading reading = read(source);
    Program program = reading.program();
    if (program == null) {
      throw new FanException(reading.errors());
    }
    return program;
  }

  Machine machine(Setup setup) {
    String text = setup.machineText();
    Machine machine =
        text == null
            ? presets.computeIfAbsent(setup.machine(), Machines::named)
            : MachineFile.parse(new Source(setup.machine(), text));
    for (Map<String, Double> changes : List.of(setup.parameters(), setup.settings())) {
      for (Map.Entry<String, Double> change : changes.entrySet()) {
        machine = machine.with(change.getKey(), change.getValue());
      }
    }
    return machine;
  }

  Target target(Setup setup) {
    return new Target(machine(setup), setup.sizes());
  }

  Estimate cost(Program program, Setup setup) {
    return workbench().cost(program, target(setup));
  }

  Gain gain(Program before, Program after, Setup setup) {
    return workbench().gain(before, after, target(setup));
  }

  /** The same one again for the same programs, so that a second run finds its code warm. */
  Runner runner(Program original, Program chosen) {
    Compiled last = lastCompiled;
    if (last == null || !last.original().equals(original) || !last.chosen().equals(chosen)) {
      last =
          new Compiled(original, chosen, workbench().runner(original, chosen, Runner.Engine.JVM));
      lastCompiled = last;
    }
    return last.runner();
  }

  Program program(Workspace workspace, int id) {
    return program(new Source(workspace.source(), workspace.history().get(id).text()));
  }

  List<Rule> rules(List<RuleFile> own) {
    return with(own).rules();
  }

  /** Throws the errors of the last of these files, if it has any. */
  void checkLast(List<RuleFile> own) {
    List<Diagnostic> errors = extended(own).unreadable().get(own.getLast());
    if (errors != null) {
      throw new FanException(errors);
    }
  }

  /** Why some of the user's rules are not in force: they cannot be read, or failed their test. */
  List<Diagnostic> faultsOf(List<RuleFile> own) {
    Extended all = extended(own);
    Stream<Diagnostic> unreadable = all.unreadable().values().stream().flatMap(List::stream);
    return Stream.concat(unreadable, all.workbench().barredRules().stream()).toList();
  }

  List<Suggestion> suggest(Program program, Setup setup) {
    Foreseen ready = foreseen;
    return ready != null && ready.program().equals(program) && ready.setup().equals(setup)
        ? ready.suggestions()
        : with(setup.rules()).suggest(program, target(setup));
  }

  /** Checks a text that may be shown next, and finds its suggestions. */
  void foresee(Source source, Setup setup) {
    Program program = program(source);
    foreseen = new Foreseen(program, setup, suggest(program, setup));
  }

  List<Step> script(Program program, Source script, Setup setup) {
    return with(setup.rules()).script(program, script, () -> target(setup));
  }

  Optimized optimize(Program program, Setup setup) {
    return with(setup.rules()).optimize(program, target(setup));
  }

  private Workbench with(List<RuleFile> own) {
    return extended(own).workbench();
  }

  /** A file that was sound when it was saved may not be now, and must not stop all other rules. */
  private Extended extended(List<RuleFile> own) {
    return withRules.computeIfAbsent(
        own,
        files -> {
          Workbench extended = workbench();
          Map<RuleFile, List<Diagnostic>> unreadable = new LinkedHashMap<>();
          for (RuleFile file : files) {
            try {
              extended = extended.withRules(new Source(file.name(), file.text()));
            } catch (FanException fault) {
              unreadable.put(file, fault.diagnostics());
            }
          }
          return new Extended(extended, unreadable);
        });
  }
}
