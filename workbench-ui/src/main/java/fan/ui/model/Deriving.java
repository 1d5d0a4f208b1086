package fan.ui.model;

import static fan.ui.support.Figures.count;
import static java.util.stream.Collectors.joining;

import fan.core.Entry;
import fan.core.workspace.Version;
import fan.core.workspace.Workspace;
import fan.language.print.Printer;
import fan.language.source.Source;
import fan.language.tree.Program;
import fan.rewrite.Step;
import fan.ui.support.Choice;
import fan.ui.support.Dialogs;
import fan.ui.support.Lane;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** Adds steps to the history: one offer, the search's, or a script's. */
public final class Deriving {
  /** A version that has no place in the history yet. */
  private record Made(String step, String text) {
    static Made of(Step step) {
      return new Made(step.line(), Printer.print(step.program()));
    }
  }

  private final Document document;
  private final Analysis analysis;
  private final Engine engine;
  private final Jobs jobs;
  private final Dialogs dialogs;
  private final Notices notices;
  private final Lane lane;

  Deriving(
      Document document,
      Analysis analysis,
      Engine engine,
      Jobs jobs,
      Dialogs dialogs,
      Notices notices) {
    this.document = document;
    this.analysis = analysis;
    this.engine = engine;
    this.jobs = jobs;
    this.dialogs = dialogs;
    this.notices = notices;
    this.lane = new Lane("apply", notices::fail);
    document.workspaceProperty().map(Workspace::text).addListener((_, _, _) -> lane.forget());
  }

  public void apply(Offer offer) {
    if (!offer.program().equals(analysis.currentProgram())) {
      return;
    }
    switch (offer.status()) {
      case PROVED, ASSUMED ->
          take(
              () -> new Made(offer.match().step().line(), offer.resultText().get()),
              document.settle());
      case UNKNOWN -> askToAssume(offer);
      case REFUSED -> notices.say(offer.title() + " is refused: " + offer.reason());
    }
  }

  private void take(Callable<Made> making, int from) {
    lane.start(
        making,
        made -> {
          document.goTo(add(from, List.of(made)));
          notices.say("Applied " + made.step());
        });
  }

  private void askToAssume(Offer offer) {
    String laws =
        offer.match().conditions().stream()
            .filter(condition -> !condition.verdict().holds())
            .map(condition -> "    " + condition.law() + "\n")
            .collect(joining());
    dialogs.ask(
        "Assume what could not be proved?",
        laws
            + "\nNo proof was found, and no counterexample. If you are wrong, the program may give"
            + " wrong answers. The assumption is written into the program.",
        new Choice("Assume and apply", () -> assume(offer)));
  }

  /** The assumption is an edit of its own, so that the step's script replays from it. */
  private void assume(Offer offer) {
    int from = document.settle();
    Workspace now = document.get();
    record Assumed(String text, List<Made> steps) {}
    lane.start(
        () -> {
          String text = Printer.print(offer.match().assuming());
          Program program = engine.program(new Source(now.source(), text));
          Source line = new Source(offer.title(), offer.match().step().line());
          return new Assumed(text, made(engine.script(program, line, now.setup())));
        },
        assumed -> {
          document.goTo(
              add(document.add(new Version(from, null, assumed.text())), assumed.steps()));
          notices.say("Applied " + offer.title() + " on your assumption");
        });
  }

  /**
   * A version is only its text, so the choice is an edit: the program goes last, with its types.
   */
  public void actOn(Entry entry) {
    int from = document.settle();
    Source source = new Source(document.get().source(), document.get().text());
    lane.start(
        () -> Printer.print(engine.workbench().load(source, entry.with(engine.classPath))),
        text -> document.goTo(document.add(new Version(from, null, text))));
  }

  public void optimize() {
    int from = document.settle();
    Workspace now = document.get();
    derive(
        "Searching for the cheapest program",
        program -> engine.optimize(program, now.setup()).steps(),
        steps -> {
          int last = add(from, steps);
          if (document.get().current() == from) {
            document.goTo(last);
          }
          notices.say(
              steps.isEmpty()
                  ? "The search found nothing cheaper"
                  : "Optimize added " + count(steps.size(), "step") + "; Back walks through them");
        });
  }

  /** Adds the script's steps ahead of the version that is shown, for Forward to walk through. */
  public void loadScript(Supplier<Source> script) {
    int from = document.settle();
    Workspace now = document.get();
    derive(
        "Following the script",
        program -> engine.script(program, script.get(), now.setup()),
        steps -> {
          add(from, steps);
          notices.say(
              "The script added " + count(steps.size(), "step") + "; Forward walks through them");
        });
  }

  private void derive(String doing, Function<Program, List<Step>> find, Consumer<List<Made>> then) {
    Source source = new Source(document.get().source(), document.get().text());
    jobs.start(
        doing,
        publish -> {
          List<Made> steps = made(find.apply(engine.program(source)));
          publish.accept(() -> then.accept(steps));
        });
  }

  private static List<Made> made(List<Step> steps) {
    return steps.stream().map(Made::of).toList();
  }

  private int add(int from, List<Made> steps) {
    int last = from;
    for (Made made : steps) {
      last = document.add(new Version(last, made.step(), made.text()));
    }
    return last;
  }
}
