package fan.language.parse;

import fan.language.source.FanException;
import fan.language.source.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ListTokenSource;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.misc.ParseCancellationException;

/** The generated parser, set to read one item at a time and to stop at its first fault. */
final class Recognizer extends FanParser {
  /** A bracket takes three rules, and a lambda, {@code let} or {@code if} two. */
  private static final int MAX_OPEN_RULES = 1500;

  private List<Lexeme> item = List.of();
  private int openRules;

  Recognizer() {
    super(new CommonTokenStream(new ListTokenSource(List.of())));
    removeErrorListeners();
    setErrorHandler(new BailErrorStrategy());
    getInterpreter().setPredictionMode(PredictionMode.SLL);
  }

  /** Reads the tokens by one rule of the grammar, or throws a {@link FanException}. */
  <T> T read(List<Lexeme> tokens, Function<FanParser, T> rule) {
    SyntaxErrors.checkTokens(tokens);
    item = tokens;
    openRules = 0;
    List<Token> stream = new ArrayList<>(tokens.size());
    for (Lexeme token : tokens) {
      stream.add(new CommonToken(token.type(), ""));
    }
    setTokenStream(new CommonTokenStream(new ListTokenSource(stream)));
    try {
      return rule.apply(this);
    } catch (ParseCancellationException e) {
      throw e.getCause() instanceof RecognitionException fault
          ? SyntaxErrors.explain(fault, tokens)
          : e;
    }
  }

  Span span(Token token) {
    return item.get(Math.min(token.getTokenIndex(), item.size() - 1)).span();
  }

  Span span(ParserRuleContext rule) {
    return span(rule.start).to(span(rule.stop));
  }

  @Override
  public void enterRule(ParserRuleContext rule, int state, int ruleIndex) {
    if (++openRules > MAX_OPEN_RULES) {
      throw SyntaxErrors.tooDeep(span(getCurrentToken()));
    }
    super.enterRule(rule, state, ruleIndex);
  }

  @Override
  public void exitRule() {
    openRules--;
    super.exitRule();
  }
}
