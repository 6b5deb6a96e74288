"""Topics to queries: the translators, and the lexicons behind them."""
