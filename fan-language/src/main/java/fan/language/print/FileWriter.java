package fan.language.print;

import fan.language.print.Symbols.Rank;
import fan.language.print.Symbols.Symbol;
import fan.language.source.Comments;
import fan.language.source.Source;
import fan.language.syntax.Declaration;
import fan.language.syntax.Target;
import fan.language.syntax.TypeTerm;
import fan.language.tree.Binder;
import fan.language.tree.Binding;
import fan.language.tree.Expr;
import fan.language.tree.Header;
import fan.language.tree.Program;
import fan.language.tree.Trees;
import fan.language.tree.Type;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Writes a checked program as the declarations of one file that imports nothing. */
final class FileWriter {
  private final Program program;
  private final Set<Explicit> explicit;
  private final Symbols symbols = new Symbols();
  private final Written written;
  private final UnusedFunctions unused;
  private final Leftovers leftovers;
  private final TermWriter terms;

  FileWriter(Program program, Set<Explicit> explicit) {
    this.program = program;
    this.explicit = explicit;
    this.unused = new UnusedFunctions(program, symbols);
    this.leftovers = new Leftovers(symbols, unused);
    this.written = new Written(program.written(), symbols, unused);
    this.terms = new TermWriter(program.root(), symbols, explicit);
  }

  List<Declaration> declarations() {
    List<Declaration> live = program.root().bindings().stream().map(this::declaration).toList();
    Symbol entry = symbols.of(program.entry().pattern().binders().getFirst());
    Source own = program.written().source();
    Instances instances =
        new Instances(leftovers.inFile(live, written.declarations(), entry.origin, own), symbols);
    Symbol main = instances.printedAs(entry);
    main.rank = Rank.ENTRY;
    List<Declaration> file = new ArrayList<>(instances.merged());
    for (Declaration declaration : file) {
      Symbol defined = symbols.definedBy(declaration);
      if (defined != null
          && defined.rank == Rank.WRITTEN
          && !declaration.span().source().equals(own)) {
        defined.rank = Rank.IMPORTED;
      }
    }
    file.sort(
        Comparator.comparing((Declaration each) -> each instanceof Declaration.Program)
            .thenComparing(each -> main.equals(symbols.definedBy(each))));
    Assumes assumes = new Assumes(program.assumptions(), written.assumptions(), symbols);
    return Naming.of(assumes.placedIn(unused.putBackIn(file)), symbols);
  }

  /** Once the declarations have been written. */
  List<String> closingComments() {
    return Stream.concat(program.written().closingComments().stream(), unused.comments().stream())
        .toList();
  }

  private Declaration declaration(Binding binding) {
    Expr value = binding.value();
    Expr inner = value instanceof Expr.Lambda lambda ? lambda.body() : value;
    if (!(inner instanceof Expr.Contract) && !(value instanceof Expr.Extern)) {
      return terms.equation(binding);
    }
    Binder binder = binding.pattern().binders().getFirst();
    Symbol symbol = symbols.of(binder);
    symbol.instanceType = binder.type();
    Target.Name name = new Target.Name(symbol.label, binder.span());
    if (inner instanceof Expr.Contract contract) {
      return program(name, contract, binding.comments());
    }
    symbol.rank = Rank.EXTERN;
    Declaration.Extern extern = written.externNamedAt(binder.span());
    return new Declaration.Extern(
        name, extern.type(), extern.cost(), extern.method(), binding.comments(), extern.span());
  }

  private Declaration program(Target.Name name, Expr.Contract contract, Comments comments) {
    Header header = contract.header();
    Stream.concat(header.inputs().stream().map(Header.Port::binder), header.inputSizes().stream())
        .forEach(binder -> symbols.fix(binder, binder.name()));
    Expr.Let let = (Expr.Let) contract.body();
    List<Declaration.Equation> assignments = nameOutputs(header, let);
    List<Declaration> where = new ArrayList<>();
    List<Binding> equations = new ArrayList<>();
    for (Binding binding : let.bindings()) {
      if (binding.kind() == Binding.Kind.DEFINITION) {
        where.add(declaration(binding));
      } else {
        equations.add(binding);
      }
    }
    List<Declaration.Equation> body =
        Stream.concat(
                BindingOrder.of(equations).stream().map(terms::equation), assignments.stream())
            .toList();
    Declaration.Program original = header.written();
    boolean spelt = explicit.contains(Explicit.HEADER) && Trees.same(contract, program.contract());
    Declaration.Program live =
        new Declaration.Program(
            name,
            spelt ? concrete(original.inputs(), header.inputs()) : original.inputs(),
            spelt ? concrete(original.outputs(), header.outputs()) : original.outputs(),
            body,
            where,
            comments,
            original.span());
    return leftovers.inProgram(live, written.copyOf(original));
  }

  /** Gives each output's name to the variable that holds it, or else returns an equation for it. */
  private List<Declaration.Equation> nameOutputs(Header header, Expr.Let let) {
    List<Header.Port> outputs = header.outputs();
    List<Expr> values =
        outputs.size() > 1 && let.body() instanceof Expr.Tuple tuple
            ? tuple.components()
            : List.of(let.body());
    if (values.size() < outputs.size()) {
      List<Target> names = outputs.stream().<Target>map(FileWriter::nameOf).toList();
      return List.of(assignment(new Target.Tuple(names, let.span()), let.body()));
    }
    Set<Binder> unclaimed = new HashSet<>(Trees.boundBy(let));
    List<Integer> unnamed = new ArrayList<>();
    for (int each = 0; each < outputs.size(); each++) {
      if (values.get(each) instanceof Expr.Variable(Binder held, var _) && unclaimed.remove(held)) {
        symbols.fix(held, outputs.get(each).name());
      } else {
        unnamed.add(each);
      }
    }
    return unnamed.stream().map(i -> assignment(nameOf(outputs.get(i)), values.get(i))).toList();
  }

  private static Target.Name nameOf(Header.Port port) {
    return new Target.Name(port.name(), port.binder().span());
  }

  private Declaration.Equation assignment(Target target, Expr value) {
    return new Declaration.Equation(
        target, List.of(), terms.term(value), Comments.NONE, value.span());
  }

  /** The groups with each {@code Scalar} spelt out; a group whose types differ comes apart. */
  private static List<Declaration.Ports> concrete(
      List<Declaration.Ports> groups, List<Header.Port> ports) {
    List<Declaration.Ports> spelt = new ArrayList<>();
    int at = 0;
    for (Declaration.Ports group : groups) {
      for (Target.Name name : group.names()) {
        TypeTerm type = concrete(group.type(), ports.get(at++).type());
        List<Target.Name> names = new ArrayList<>(List.of(name));
        if (!spelt.isEmpty() && spelt.getLast().type().equals(type)) {
          names.addAll(0, spelt.removeLast().names());
        }
        spelt.add(new Declaration.Ports(names, type));
      }
    }
    return spelt;
  }

  private static TypeTerm concrete(TypeTerm term, Type type) {
    if (term instanceof TypeTerm.Array array) {
      TypeTerm element = concrete(array.element(), ((Type.Array) type).element());
      return new TypeTerm.Array(array.sizes(), element, array.span());
    }
    if (term instanceof TypeTerm.Tuple tuple) {
      List<TypeTerm> components = new ArrayList<>();
      for (Type component : ((Type.Tuple) type).components()) {
        components.add(concrete(tuple.components().get(components.size()), component));
      }
      return new TypeTerm.Tuple(components, tuple.span());
    }
    return new TypeTerm.Named(type.toString(), term.span());
  }
}
