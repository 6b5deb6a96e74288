"""Text to words, words to terms, and terms to a sparse matrix of counts."""
