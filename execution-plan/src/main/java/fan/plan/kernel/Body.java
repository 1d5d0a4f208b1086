package fan.plan.kernel;

import java.util.List;

/** Statements, and the values that they hand to the statement around them. */
public record Body(List<Var> parameters, List<Stmt> statements, List<Atom> results) {}
