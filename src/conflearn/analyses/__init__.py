"""One module a question, in folders by theme: a study in, statistics and tables out."""
