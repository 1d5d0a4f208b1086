package fan.ui.support;

/** An answer to a question or a notice, and what follows from it. */
public record Choice(String name, Runnable action) {}
