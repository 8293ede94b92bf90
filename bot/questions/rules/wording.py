"""The stems and card fronts that the rules write, in the language of the notes."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Wording:
    term_for: str
    matches: str
    who: str
    meaning_of: str
    goes_with: str
    gap: str
    when: str
    cell: str
    formula: str
    formula_card: str
    member: str
    members: str
    first_step: str
    next_step: str
    steps: str
    symbol: str
    both: str  # between the last two of a list


# Only English predicates are found.
WHICH_DOES = "Which of these {text}?"
WHO_DID = "Who {text}?"
WHAT_CAUSES = "What {verb} {effect}?"

WORDING = {
    "en": Wording(
        term_for="Which term means “{text}”?",
        matches="Which of these matches “{text}”?",
        who="Who is described as “{text}”?",
        meaning_of="Which of these best describes “{term}”?",
        goes_with="What goes with “{term}”?",
        gap="Fill the gap: {text}",
        when="When was this? {text}",
        cell="Complete the entry for “{row}”. {column}: _____",
        formula="Which formula goes with “{term}”?",
        formula_card="{term}: what is the formula?",
        member="Which of these belongs under “{title}”?",
        members="{title}: name all {count}.",
        first_step="{title}: which comes first?",
        next_step="{title}: what comes straight after “{step}”?",
        steps="{title}: give all {count} in order.",
        symbol="{title}: what does {symbol} stand for?",
        both=" and ",
    ),
    "de": Wording(
        term_for="Welcher Begriff passt zu „{text}“?",
        matches="Was passt zu „{text}“?",
        who="Wer ist gemeint: „{text}“?",
        meaning_of="Welche Beschreibung passt zu „{term}“?",
        goes_with="Was gehört zu „{term}“?",
        gap="Ergänze die Lücke: {text}",
        when="Wann war das? {text}",
        cell="Ergänze den Eintrag zu „{row}“. {column}: _____",
        formula="Welche Formel gehört zu „{term}“?",
        formula_card="{term}: Wie lautet die Formel?",
        member="Was gehört zu „{title}“?",
        members="{title}: Nenne alle {count}.",
        first_step="{title}: Was kommt zuerst?",
        next_step="{title}: Was folgt direkt auf „{step}“?",
        steps="{title}: Nenne alle {count} der Reihe nach.",
        symbol="{title}: Wofür steht {symbol}?",
        both=" und ",
    ),
    "fr": Wording(
        term_for="Quel terme désigne « {text} » ?",
        matches="Qu’est-ce qui correspond à « {text} » ?",
        who="De qui s’agit-il : « {text} » ?",
        meaning_of="Quelle description correspond à « {term} » ?",
        goes_with="Qu’est-ce qui va avec « {term} » ?",
        gap="Complète la phrase : {text}",
        when="À quelle date ? {text}",
        cell="Complète la fiche « {row} ». {column} : _____",
        formula="Quelle formule correspond à « {term} » ?",
        formula_card="{term} : quelle est la formule ?",
        member="Qu’est-ce qui fait partie de « {title} » ?",
        members="{title} : cite les {count}.",
        first_step="{title} : qu’est-ce qui vient en premier ?",
        next_step="{title} : qu’est-ce qui vient juste après « {step} » ?",
        steps="{title} : cite les {count} dans l’ordre.",
        symbol="{title} : que représente {symbol} ?",
        both=" et ",
    ),
    "es": Wording(
        term_for="¿Qué término designa «{text}»?",
        matches="¿Qué corresponde a «{text}»?",
        who="¿De quién se trata: «{text}»?",
        meaning_of="¿Qué descripción corresponde a «{term}»?",
        goes_with="¿Qué va con «{term}»?",
        gap="Completa la frase: {text}",
        when="¿Cuándo fue? {text}",
        cell="Completa la ficha de «{row}». {column}: _____",
        formula="¿Qué fórmula corresponde a «{term}»?",
        formula_card="{term}: ¿cuál es la fórmula?",
        member="¿Qué forma parte de «{title}»?",
        members="{title}: nombra los {count} elementos.",
        first_step="{title}: ¿qué va primero?",
        next_step="{title}: ¿qué va justo después de «{step}»?",
        steps="{title}: nombra los {count} elementos en orden.",
        symbol="{title}: ¿qué representa {symbol}?",
        both=" y ",
    ),
}
