"""From structured text to topics, questions and cards. An engine: it knows no learner and no database."""
